// Opens this release's database. The first time, that is a migrated copy of its predecessor's.
import * as disk from "../disk.js";
import release from "../release.js";
import { startApp, startUpgrading } from "./app.js";

// The app that made the copy, so that taking over needs no second start.
let migrated;

export async function migrateCopy() {
  const source = await disk.inUse();
  if (source?.release === release.id) return;
  const { head: before, bytes } = source ? await disk.read(source.release) : { bytes: new Uint8Array() };
  const app = await startUpgrading(bytes);
  const head = {
    release: release.id,
    size: app.file.bytes.length,
    generation: (before?.generation ?? 0) + 1,
    cookies: before?.cookies ?? {},
    playingUntil: app.playingUntil(),
    source: disk.stamp(before),
  };
  app.file.takeChanges();
  await disk.create(head, app.file.bytes);
  migrated = { app, head };
}

export async function open() {
  const current = await disk.inUse();
  if (current?.release !== release.id) {
    if (globalThis.serviceWorker?.state === "redundant") throw new Error("A newer release has taken over.");
    // The old release may have stored one more change between the copy and its own last request.
    if ((await disk.headOf(release.id))?.source !== disk.stamp(current)) await migrateCopy();
    await disk.use(await disk.headOf(release.id));
    const ready = migrated;
    migrated = undefined;
    if (ready) return ready;
  }
  const { head, bytes } = await disk.read(release.id);
  return { app: await startApp(bytes), head };
}
