// Loaded into the worker by the tests. Armed with a step's name and which one of that name, it hangs
// the worker there in the next write and says so, for the test to kill it. Otherwise it lists them.
const channel = new BroadcastChannel("trap");
let steps, fatal;

channel.onmessage = ({ data }) => {
  [steps, fatal] = [[], data];
  channel.postMessage("armed");
};

function step(name) {
  if (!steps?.push(name) || name !== fatal[0]) return;
  if (steps.filter((one) => one === name).length !== fatal[1]) return;
  channel.postMessage("sprung");
  for (;;);
}

function after(owner, method, listener) {
  const original = owner[method];
  owner[method] = function (...given) {
    const result = original.apply(this, given);
    listener(result, ...given);
    return result;
  };
}

// Python's file system reads the clock for each of SQLite's writes.
after(Date, "now", () => step("in Python"));
after(IDBObjectStore.prototype, "put", () => step("put"));
after(IDBDatabase.prototype, "transaction", (transaction, _, mode) => {
  if (mode !== "readwrite") return;
  step(`begun, ${transaction.durability}`);
  transaction.addEventListener("complete", () => step("stored"));
});
after(FetchEvent.prototype, "respondWith", (_, reply) =>
  reply.then(() => {
    if (!steps?.includes("put")) return;
    step("answered");
    channel.postMessage(steps);
    steps = undefined;
  }),
);

const timers = new BroadcastChannel("timers");
timers.onmessage = () => (globalThis.setTimeout = () => {});

// Loses the connections to IndexedDB in the way that is named, and says how many were ever used.
const losses = new BroadcastChannel("connections");
const connections = new Set();
const dead = new Set();
let loss;

losses.onmessage = ({ data }) => {
  loss = data;
  if (loss === "closed") connections.forEach((connection) => connection.close());
  losses.postMessage(connections.size);
};

after(IDBDatabase.prototype, "transaction", (transaction, _, mode) => {
  connections.add(transaction.db);
  const writing = mode === "readwrite" && transaction.objectStoreNames.contains("pages");
  const lostNow = writing && loss?.endsWith("a write");
  if (lostNow || loss === "for good") dead.add(transaction.db);
  if (lostNow && loss === "after a write") {
    Object.defineProperty(transaction, "oncomplete", { set() {} });
    transaction.addEventListener("complete", () => transaction.onabort());
  } else if (dead.has(transaction.db)) queueMicrotask(() => transaction.abort());
  if (lostNow) loss = null;
});
