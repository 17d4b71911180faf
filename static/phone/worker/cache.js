// The app's own files on the phone. All of them can be fetched or made again, unlike disk.js's.
import release from "../release.js";
import { scope, storageName } from "../scope.js";

const open = () => caches.open(storageName);
const address = (path) => new URL(path, scope).href;

// The latest use of each entry.
const turns = new Map();

// Uses take turns, since WebKit's network process can crash if an entry is rewritten as it is read.
function inTurn(path, use) {
  const url = address(path);
  const mine = Promise.resolve(turns.get(url)).then(async () => use(await open(), url));
  turns.set(url, mine.then(() => {}, () => {}));
  return mine;
}

export const get = (path) => inTurn(path, (cache, url) => cache.match(url, { ignoreVary: true }));

export const has = async (path) => (await inTurn(path, (cache, url) => cache.keys(url, { ignoreVary: true }))).length > 0;

export const put = (path, response) => inTurn(path, (cache, url) => cache.put(url, response));

export const remove = (path) => inTurn(path, (cache, url) => cache.delete(url, { ignoreVary: true }));

// The path for something that this release makes on the phone.
export const ofRelease = (name) => `made/${release.id}/${name}`;

export async function clearOtherReleases() {
  const wanted = new Set([...release.code, ...Object.values(release.packs)].map(({ path }) => address(path)));
  for (const { url } of await (await open()).keys()) {
    if (!wanted.has(url) && !url.startsWith(address(ofRelease("")))) await remove(url);
  }
}
