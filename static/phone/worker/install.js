// Readies this release beside the one at work. If any of it throws, the browser drops this worker,
// keeps the old one, and tries again at a later visit, by when the download is in the cache.
import * as disk from "../disk.js";
import release from "../release.js";
import { download } from "./download.js";
import { migrateCopy } from "./takeover.js";

const FAILED = "failed update";
const POSTPONED = "postponed update";
const BROKEN = "broken release";
// Every page that is opened prompts a new try, and each is some seconds of hard work.
const REST_AFTER_FAILURE = 60 * 60 * 1000;

// Notes whether this release fails to start, which lets the next one in, game or no game.
export async function noteBroken(broken) {
  if (broken || (await disk.note(BROKEN))) await disk.setNote(BROKEN, broken && release.id);
}

const isPlaying = (head) => head?.playingUntil * 1000 > Date.now();

// Asks again for an update that had to wait. Once, as the game ends, is not enough: the phone may be
// out of reach then, or the browser may answer with a try that has already seen the game.
export async function resumeUpdate() {
  if ((await disk.note(POSTPONED)) && !isPlaying(await disk.inUse())) await registration.update();
}

async function refuseDuringGame() {
  const head = await disk.inUse();
  if (registration.active && isPlaying(head) && (await disk.note(BROKEN)) !== head.release) {
    await disk.setNote(POSTPONED, true);
    throw new Error("A game is being played, so the update waits.");
  }
}

async function migrateOrNoteFailure() {
  const noteFailure = (cause) => disk.setNote(FAILED, { release: release.id, at: Date.now(), cause });
  // Beforehand, since a worker that the browser kills can note nothing.
  await noteFailure("The browser stopped it.");
  await disk.setNote(POSTPONED, false);
  try {
    await migrateCopy();
  } catch (error) {
    // A change that the old release stored meanwhile is no fault of this one.
    const overtaken = error instanceof disk.Overtaken;
    await (overtaken ? disk.setNote(FAILED, null) : noteFailure(error.message));
    await disk.setNote(POSTPONED, overtaken);
    throw error;
  }
  await disk.setNote(FAILED, null);
}

export async function install() {
  const failed = await disk.note(FAILED);
  if (registration.active && failed?.release === release.id && Date.now() - failed.at < REST_AFTER_FAILURE) {
    throw new Error(`This update failed a short while ago: ${failed.cause}`);
  }
  await download();
  await refuseDuringGame();
  await migrateOrNoteFailure();
  // That took long enough for a game to begin.
  await refuseDuringGame();
}
