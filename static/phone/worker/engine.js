// Answers one request at a time, and has each change on the disk before its answer leaves.
import * as disk from "../disk.js";
import { noteBroken } from "./install.js";
import { rejectSnapshot } from "./snapshot-faults.js";
import { open } from "./takeover.js";

const LARGEST_PROBE = 256 * 1024;

let queue = Promise.resolve();
// { app, head }, once started.
let running;
// Why the last start failed. Polls would otherwise start it again every second.
let failure;
// { errno, size } of the last change that the disk refused.
let refused;

// Has a "stored" event for each change to the database.
export const changes = new EventTarget();

export const isAwake = () => Boolean(running);

export function forgetFailure() {
  failure = undefined;
}

function inTurn(work) {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

async function started() {
  if (failure) throw failure;
  if (running) return running;
  try {
    running = await open();
  } catch (error) {
    // That is no fault of this release, and the next request may find the disk again.
    if (error instanceof disk.Unreachable) throw error;
    failure = error;
  }
  await noteBroken(!running).catch(console.warn);
  if (!running) throw failure;
  return running;
}

export const wake = () => inTurn(async () => (await started()).app.startedFrom);

// Returns the reply, with `stamp` for the state of the disk that it shows.
export const ask = (request) =>
  inTurn(async () => {
    if (refused && request.method !== "GET" && (await disk.hasRoomFor(refused.size))) refused = undefined;
    // The second time its writes are refused, so that the app itself says "not saved".
    return (await attempt(request)) ?? attempt(request);
  });

async function attempt(request) {
  const { app, head: before } = await started();
  let reply, pages, head;
  try {
    app.file.refusal = refused?.errno;
    reply = app.answer({ ...request, cookies: before.cookies });
    pages = app.file.takeChanges();
    const playingUntil = pages.length ? app.playingUntil() : before.playingUntil;
    head = { ...before, size: app.file.bytes.length, generation: before.generation + 1, cookies: reply.cookies, playingUntil };
  } catch (error) {
    // Python itself broke, perhaps half-way through a write.
    running = undefined;
    if (app.startedFrom !== "snapshot") throw error;
    await rejectSnapshot(error);
    return attempt(request);
  }
  if (pages.length || JSON.stringify(head.cookies) !== JSON.stringify(before.cookies)) {
    try {
      await disk.write(before, head, app.file.bytes, pages);
      running.head = head;
      if (pages.length) changes.dispatchEvent(new Event("stored"));
      // A new release waits for this moment.
      if (before.playingUntil && !head.playingUntil) registration.update().catch(() => {});
    } catch (error) {
      console.warn("Not saved.", error);
      if (pages.length) return forget(error, pages);
      // A page is still worth showing when only its cookies could not be stored.
      running.head = { ...before, cookies: head.cookies };
    }
  }
  return { ...reply, stamp: disk.stamp(running.head) };
}

// Python now remembers something that the disk does not, so it must go.
function forget(error, pages) {
  running = undefined;
  refused = {
    errno: error.name === "QuotaExceededError" ? "ENOSPC" : "EIO",
    size: Math.min(pages.length * disk.PAGE, LARGEST_PROBE),
  };
}
