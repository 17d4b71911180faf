// Fetches what the cache lacks. Packs come in small checked pieces, so that a broken download resumes.
import release from "../release.js";
import { scope } from "../scope.js";
import { XzReadableStream } from "../xz.js";
import * as cache from "./cache.js";

const AT_ONCE = 4;
const PATIENCE = 120_000;

const packs = Object.values(release.packs);
const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

export const totalSize = sizeOf([...release.code, ...packs.flatMap(({ pieces }) => pieces)]);

export class Interrupted extends Error {}

async function absent(files) {
  const present = await Promise.all(files.map(({ path }) => cache.has(path)));
  return files.filter((_, index) => !present[index]);
}

async function fetchChecked({ path, integrity }) {
  const attempt = async (mode) => {
    const reply = await fetch(new URL(path, scope), { integrity, cache: mode, signal: AbortSignal.timeout(PATIENCE) });
    return new Response(await reply.arrayBuffer(), { headers: { "Content-Type": reply.headers.get("Content-Type") } });
  };
  try {
    // A bad copy in the browser's own cache would otherwise fail every time.
    return await attempt("default").catch(() => attempt("reload"));
  } catch (cause) {
    throw new Interrupted(`${path} could not be downloaded.`, { cause });
  }
}

// Stores a pack whole and uncompressed, since the worker reads it at every start.
async function decompress({ path, type, pieces }) {
  const parts = await Promise.all(pieces.map(async (piece) => (await cache.get(piece.path)).arrayBuffer()));
  const content = new Response(new XzReadableStream(new Response(new Blob(parts)).body));
  await cache.put(path, new Response(await content.arrayBuffer(), { headers: { "Content-Type": type } }));
  await Promise.all(pieces.map((piece) => cache.remove(piece.path)));
}

export async function download(onProgress = () => {}) {
  const lacking = await absent(packs);
  const waiting = await absent([...lacking.flatMap(({ pieces }) => pieces), ...release.code]);
  let done = totalSize - sizeOf(waiting);
  onProgress(done);
  const lane = async () => {
    for (let file; (file = waiting.shift()); ) {
      await cache.put(file.path, await fetchChecked(file));
      onProgress((done += file.size));
    }
  };
  // Every lane ends before a failure is told, so that none reports progress after it.
  const lanes = await Promise.allSettled(Array.from({ length: AT_ONCE }, lane));
  const failed = lanes.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
  for (const pack of lacking) await decompress(pack);
}

// Returns each pack as a response. Any that the browser has dropped is fetched again.
export async function openPacks(names) {
  const open = () => Promise.all(names.map((name) => cache.get(release.packs[name].path)));
  const found = await open();
  return found.every(Boolean) ? found : download().then(open);
}
