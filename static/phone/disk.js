// The phone's disk: SQLite's pages in IndexedDB, where a transaction is whole or absent.
// Each release has a volume of its own, so an update migrates a copy and the original is its backup.
// A volume's head is { release, size, generation, cookies, playingUntil, source, writeId }.
import { storageName } from "./scope.js";

export const PAGE = 4096;

// The browser has lost its connection to the storage, and a new one did no better.
export class Unreachable extends Error {}
export class Overtaken extends Error {}

// What Safari and Chromium call that, after an app has been in the background.
const LOST = ["UnknownError", "InvalidStateError", "AbortError", "TransactionInactiveError"];

let connection;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const request = indexedDB.open(storageName, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("pages");
    request.result.createObjectStore("heads", { keyPath: "release" });
    request.result.createObjectStore("notes");
  };
  return result(request);
}

// Runs `work` in one transaction, and once more on a new connection if the first is lost. A loss
// can be reported after the commit, so `work` must be safe to repeat.
async function transact(mode, work, names = ["pages", "heads", "notes"]) {
  for (const last of [false, true]) {
    const used = (connection ??= connect());
    try {
      return await transactOn(await used, mode, work, names);
    } catch (error) {
      if (error instanceof Overtaken || error.name === "QuotaExceededError") throw error;
      if (connection === used) connection = undefined;
      used.then((database) => database.close(), () => {});
      if (!LOST.includes(error.name)) throw error;
      if (last) throw new Unreachable(error.message, { cause: error });
    }
  }
}

async function transactOn(database, mode, work, names) {
  // Without "strict", a transaction may complete before it has been flushed.
  const transaction = database.transaction(names, mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("The transaction was aborted.", "AbortError"));
  });
  const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
  const working = work(stores).catch((error) => {
    try {
      transaction.abort();
    } catch {
      // The browser has ended it already.
    }
    throw error;
  });
  const [answer] = await Promise.all([working, ended]);
  return answer;
}

const pagesOf = (release, from = 0) => IDBKeyRange.bound([release, from], [release, Infinity]);

async function headInUse({ heads, notes }) {
  const release = await result(notes.get("in use"));
  return release && result(heads.get(release));
}

// Names one state of one volume.
export const stamp = (head) => (head ? `${head.release}/${head.generation}` : "empty");

async function expectInUse(stores, expected) {
  if (stamp(await headInUse(stores)) !== expected) throw new Overtaken("Another worker has written meanwhile.");
}

function putPages({ pages, heads }, head, bytes, numbers) {
  for (const number of numbers) {
    // A view would be stored with the whole buffer behind it.
    const page = bytes.slice(number * PAGE, (number + 1) * PAGE);
    if (page.length) pages.put(page, [head.release, number]);
  }
  heads.put(head);
}

export const inUse = () => transact("readonly", headInUse, ["heads", "notes"]);

export const headOf = (release) => transact("readonly", ({ heads }) => result(heads.get(release)));

export const read = (release) =>
  transact("readonly", async ({ pages, heads }) => {
    const range = pagesOf(release);
    const [head, keys, values] = await Promise.all([heads.get(release), pages.getAllKeys(range), pages.getAll(range)].map(result));
    const bytes = new Uint8Array(head.size);
    keys.forEach(([, number], index) => bytes.set(values[index], number * PAGE));
    return { head, bytes };
  });

// Stores the pages with these numbers, provided that the volume is still as `before` left it.
export function write(before, head, bytes, numbers) {
  const writeId = crypto.randomUUID();
  return transact("readwrite", async (stores) => {
    if ((await headInUse(stores))?.writeId === writeId) return;
    await expectInUse(stores, stamp(before));
    if (head.size < before.size) stores.pages.delete(pagesOf(head.release, Math.ceil(head.size / PAGE)));
    putPages(stores, { ...head, writeId }, bytes, numbers);
  });
}

// Stores a whole volume beside the one in use, from which it was made.
export const create = (head, bytes) =>
  transact("readwrite", async (stores) => {
    await expectInUse(stores, head.source);
    stores.pages.delete(pagesOf(head.release));
    putPages(stores, head, bytes, Array(Math.ceil(head.size / PAGE)).keys());
  });

// Puts a created volume in use. The one that it replaces stays as the backup, and older ones go.
export const use = (head) =>
  transact("readwrite", async (stores) => {
    if (stamp(await headInUse(stores)) === stamp(head)) return;
    await expectInUse(stores, head.source);
    const { pages, heads, notes } = stores;
    const backup = await result(notes.get("in use"));
    for (const release of await result(heads.getAllKeys())) {
      if (release === head.release || release === backup) continue;
      heads.delete(release);
      pages.delete(pagesOf(release));
    }
    notes.put(backup, "backup");
    notes.put(head.release, "in use");
  });

export const note = (name) => transact("readonly", ({ notes }) => result(notes.get(name)), ["notes"]);

export const setNote = (name, value) => transact("readwrite", async ({ notes }) => void notes.put(value, name), ["notes"]);

export async function hasRoomFor(size) {
  const filler = new Uint8Array(size);
  // Random, since browsers compress what they store.
  for (let at = 0; at < size; at += PAGE) crypto.getRandomValues(filler.subarray(at, at + PAGE));
  try {
    await setNote("probe", filler);
    await setNote("probe", null);
    return true;
  } catch {
    return false;
  }
}
