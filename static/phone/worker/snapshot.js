// Python's memory with the app loaded and warm, which starts far sooner than importing it.
// The heap is kept apart from Pyodide's header, so that it can be streamed straight into place and
// is never in memory twice. Its empty blocks are left out: untouched, they cost the phone nothing.
import * as cache from "./cache.js";

const HEADER = cache.ofRelease("snapshot-header");
const HEAP = cache.ofRelease("snapshot-heap");
const BLOCK = 64 * 1024;

const wordsOf = (heap, block) => new Int32Array(heap.buffer, heap.byteOffset + block * BLOCK, BLOCK / 4);

function isEmpty(words) {
  for (let at = 0; at < words.length; at++) if (words[at]) return false;
  return true;
}

// A damaged heap might run, and write nonsense to the database.
function checksum(heap, blocks) {
  let sum = 0;
  for (const block of blocks) sum = summed(wordsOf(heap, block), sum);
  return sum;
}

// Four words a step, since each step has to wait for the one before.
function summed(words, sum) {
  for (let at = 0; at < words.length; at += 4) {
    const four = Math.imul(words[at], 29791) + Math.imul(words[at + 1], 961) + Math.imul(words[at + 2], 31) + words[at + 3];
    sum = (Math.imul(sum, 923521) + four) | 0;
  }
  return sum;
}

// Through one buffer where the browser allows it, since each chunk is otherwise garbage to collect.
async function* chunksOf(stream) {
  let reader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    reader = stream.getReader();
  }
  for (let buffer = new ArrayBuffer(32 * BLOCK); ; ) {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    if (done) return;
    yield value;
    buffer = value.buffer;
  }
}

export const hasSnapshot = () => cache.has(HEADER);

export async function discardSnapshot() {
  await cache.remove(HEADER);
  await cache.remove(HEAP);
}

export async function storeSnapshot(python) {
  const whole = python.makeMemorySnapshot();
  const heap = whole.subarray(new Uint32Array(whole.buffer)[1]);
  const blocks = [...Array(heap.length / BLOCK).keys()].filter((block) => !isEmpty(wordsOf(heap, block)));
  const layout = JSON.stringify({ size: heap.length, blocks, checksum: checksum(heap, blocks) });
  blocks.forEach((block, place) => heap.copyWithin(place * BLOCK, block * BLOCK, (block + 1) * BLOCK));
  await cache.put(HEAP, new Response(heap.subarray(0, blocks.length * BLOCK)));
  // Last, since it says that there is a snapshot.
  await cache.put(HEADER, new Response(whole.subarray(0, heap.byteOffset), { headers: { "Heap-Layout": layout } }));
}

export async function readSnapshot() {
  const [header, stored] = await Promise.all([cache.get(HEADER), cache.get(HEAP)]);
  const layout = JSON.parse(header.headers.get("Heap-Layout"));

  async function fillHeap(module) {
    const startedWith = module.HEAPU8.length / BLOCK;
    if (!module.growMemory(layout.size)) throw new Error("There is no memory for the snapshot.");
    const heap = module.HEAPU8;
    const filled = new Set(layout.blocks);
    for (let block = 0; block < startedWith; block++) {
      if (!filled.has(block) && !isEmpty(wordsOf(heap, block))) wordsOf(heap, block).fill(0);
    }
    let at = 0;
    for await (let chunk of chunksOf(stored.body)) {
      while (chunk.length) {
        const part = chunk.subarray(0, BLOCK - (at % BLOCK));
        heap.set(part, layout.blocks[Math.floor(at / BLOCK)] * BLOCK + (at % BLOCK));
        at += part.length;
        chunk = chunk.subarray(part.length);
      }
    }
    if (checksum(heap, layout.blocks) !== layout.checksum) throw new Error("The snapshot is damaged.");
  }

  return { header: await header.arrayBuffer(), fillHeap };
}
