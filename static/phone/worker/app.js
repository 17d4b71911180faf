// The Flask app on one database, started the quickest way that works. It stores nothing itself.
import { scope } from "../scope.js";
import { DatabaseFile } from "./database.js";
import { startPython } from "./python.js";
import { fromSnapshot } from "./snapshot-faults.js";

const FIRST_SCREEN = { method: "GET", url: scope.href, scope: scope.href, headers: {}, cookies: {}, body: new Uint8Array() };

// Chromium kills a worker that is busy for 30 s on end, which a whole start may be on a slow phone.
const pause = () => new Promise((resolve) => setTimeout(resolve));

async function start(bytes, { snapshot, upgrade }) {
  const step = async (work) => {
    if (!snapshot) await pause();
    return work();
  };
  const python = await startPython({ snapshot });
  const adapter = await step(() => python.pyimport("scorekeeper.phone.adapter.calls"));
  const file = new DatabaseFile(python, bytes);
  if (upgrade) await step(adapter.upgrade);
  await step(adapter.start);
  const { answer, playing_until: playingUntil } = adapter;
  const app = {
    file,
    startedFrom: snapshot ? "snapshot" : "bytecode",
    playingUntil,
    answer({ body, ...request }) {
      const reply = answer(JSON.stringify(request), body);
      const [head, content] = reply.toJs();
      reply.destroy();
      const answered = JSON.parse(head);
      // Flask turns any fault into a reply, but a snapshot can restore and still not work.
      if (snapshot && answered.status === 500) throw new Error("The app failed after a start from its snapshot.");
      return { ...answered, body: content };
    },
  };
  // A migration can succeed and still do harm.
  const { status } = await step(() => app.answer(FIRST_SCREEN));
  if (upgrade && status !== 200) throw new Error(`The first screen answered ${status}.`);
  return app;
}

export const startApp = async (bytes) => (await fromSnapshot((snapshot) => start(bytes, { snapshot }))) ?? start(bytes, {});

// On a database that is new, or from another release.
export const startUpgrading = (bytes) => start(bytes, { upgrade: true });
