// Makes the snapshot, in a page's own worker. That leaves the service worker free to answer taps,
// and gives the memory back the moment that it ends.
import { startPython } from "./python.js";
import { discardSnapshot, hasSnapshot, storeSnapshot } from "./snapshot.js";

async function makeSnapshot() {
  // Another tab may have made it while this one waited its turn.
  if (await hasSnapshot()) return;
  const python = await startPython({ forSnapshot: true });
  python.runPython("from scorekeeper.phone.adapter.warm_up import warm_up; warm_up()");
  try {
    await storeSnapshot(python);
  } catch (error) {
    // The app works without one, and the room is better left to the tables.
    await discardSnapshot();
    throw error;
  }
}

makeSnapshot().then(() => postMessage("made"), reportError);
