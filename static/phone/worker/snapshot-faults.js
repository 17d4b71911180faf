// Decides whether the snapshot can be trusted. One that fails in any way is thrown away, since a
// system update can spoil it without changing a byte.
import { note, setNote } from "../disk.js";
import release from "../release.js";
import { discardSnapshot, hasSnapshot, readSnapshot } from "./snapshot.js";

const FAULTS = "snapshot faults";
// In a week. A start that works does not clear the count, since the fault may come later each time.
const MOST_DISCARDED = 3;
const WEEK = 7 * 24 * 60 * 60 * 1000;
// A start that hangs or crashes throws nothing, and neither does one that the person cuts short.
const MOST_UNFINISHED = 3;
const ROOM_FOR_A_SNAPSHOT = 150e6;

// When snapshots were discarded lately, and how many starts in a row have never ended.
async function faults() {
  const noted = await note(FAULTS);
  if (noted?.release !== release.id) return { discarded: [], unfinished: 0 };
  return { ...noted, discarded: noted.discarded.filter((at) => Math.abs(Date.now() - at) < WEEK) };
}

// A full disk must not stop the app from starting.
const noteFaults = (discarded, unfinished) => setNote(FAULTS, { release: release.id, discarded, unfinished }).catch(console.warn);

export async function rejectSnapshot(error) {
  console.warn("The snapshot is discarded.", error);
  await discardSnapshot();
  await noteFaults([...(await faults()).discarded, Date.now()], 0);
}

// Returns what `start` makes of the snapshot, or nothing if there is none that works.
export async function fromSnapshot(start) {
  if (!(await hasSnapshot())) return;
  const { discarded, unfinished } = await faults();
  try {
    if (unfinished >= MOST_UNFINISHED) throw new Error("Starts from it never end.");
    await noteFaults(discarded, unfinished + 1);
    const started = await start(await readSnapshot());
    await noteFaults(discarded, 0);
    return started;
  } catch (error) {
    await rejectSnapshot(error);
  }
}

// Not where snapshots keep failing or cannot fit, or the phone would make them for ever.
export async function wantsSnapshot() {
  if ((await hasSnapshot()) || (await faults()).discarded.length >= MOST_DISCARDED) return false;
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  return quota - usage > ROOM_FOR_A_SNAPSHOT;
}
