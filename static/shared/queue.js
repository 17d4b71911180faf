// Every write is stored in the browser before it is sent, and sent in order until it is answered.
// The server records a repeat only once. A refused write stays until it is dismissed or put right.
//
// A write has its `url` and `body`, the page that it is `from`, its words in `said`, and the time
// `at` which it was made. It is `tried` once a request has left, and may have a `refusal`.
import { Page } from "./page.js";
import { Writes } from "./queue-storage.js";
import { say } from "./words.js";

const PATIENCE = 10_000;
// Writes that this page has dropped, so that a late reply to one is ignored.
const dropped = new Set();
// The write whose reply somebody is waiting for on this page.
let watched = null;

const pathOf = (url) => new URL(url, location.href).pathname;
const isHere = (url) => pathOf(url) === location.pathname;
const keyIn = (url) => pathOf(url).slice(document.body.dataset.home.length).match(/^t\/([^/]+)/)?.[1];
const changed = () => document.dispatchEvent(new Event("queue"));

export const Queue = {
  sending: false,
  // Why the first in line is still waiting.
  trouble: "",

  waiting: () => Writes.all().filter((write) => !write.refusal),
  // A round that came too late. Its board shows it, for the keeper to keep or discard.
  lateRound: (board) => Writes.all().find(({ url, refusal }) => url === board && refusal?.late),

  // A write puts right a refused one with its `subject`. If its form can be typed in, it also
  // corrects one that waits, which may have got through: `replaces` tells the server of that one.
  add(write, editable) {
    const same = Queue.waiting().find(({ url, body }) => url === write.url && body === write.body);
    if (same) return same;
    for (const earlier of Writes.all().filter(({ subject }) => subject === write.subject)) {
      const corrected = !earlier.refusal && editable && earlier.from === write.from;
      if (corrected) write = { ...write, replaces: [...(earlier.replaces ?? []), earlier.body], insteadOf: earlier.said };
      else if (earlier.refusal?.aboutContent && !earlier.refusal.late) write = { replaces: earlier.replaces, ...write };
      else continue;
      Queue.drop(earlier);
    }
    write = Writes.append(write);
    watched = write.id;
    return write;
  },

  drop(write) {
    dropped.add(write.id);
    Writes.remove(write);
    changed();
  },

  // Sends a refused write again from its own page, where the reply is its form and the fault.
  reopen(write) {
    if (write.refusal.late) return location.assign(write.url);
    if (write.refusal.hasForm && !isHere(write.from)) return location.assign(`${write.from.split("#")[0]}#write=${write.id}`);
    watched = Writes.put({ ...write, refusal: null }).id;
    Queue.send();
  },

  async send() {
    const write = Queue.waiting()[0] ?? (!document.getElementById("late-round") && Queue.lateRound(location.pathname));
    if (!write) Queue.trouble = "";
    if (!write || Queue.sending) return changed();
    Queue.sending = true;
    Writes.put({ ...write, tried: true });
    changed();
    const reply = await Page.post(write.url, bodyOf(write), write.from, write.patience ?? PATIENCE);
    const answered = reply.status && reply.status < 500;
    const attended = watched === write.id && isHere(write.from);
    if (!answered || watched === write.id) watched = null;
    Queue.trouble = answered ? "" : reply.fault ?? say("outOfReach");
    try {
      if (answered && !dropped.has(write.id)) await (reply.status < 400 ? recorded : refused)(write, reply, attended);
    } finally {
      Queue.sending = false;
    }
    if (answered && !write.refusal && !Page.leaving) Queue.send();
    else changed();
  },
};

function bodyOf({ body, at, tried, replaces = [], refusal }) {
  const fields = new URLSearchParams(body);
  // In seconds, so that what arrives next week still counts for the night that it was made.
  const waited = Math.floor((Date.now() - at) / 1000);
  if (tried || waited) fields.set("waited", waited);
  for (const earlier of replaces) fields.append("replaces", earlier);
  // A late round is sent only to be shown again: no version can match, so it cannot slip in.
  if (refusal) fields.set("version", -1);
  return fields;
}

function recorded(write, reply) {
  Writes.remove(write);
  document.dispatchEvent(new CustomEvent("taken", { detail: write }));
  Page.setStatus("");
  const onward = reply.headers.get("HX-Redirect");
  const last = !Queue.waiting().some(({ from }) => from === write.from);
  if (isHere(write.from) ? last || !onward : isHere(write.url) && reply.page?.matches(".board")) return Page.follow(reply, write.url);
  // A new table, or a new keeper link: this reply is the only way there.
  if (onward && keyIn(onward) && keyIn(onward) !== keyIn(write.url)) return Page.leave(onward);
  Page.announce(say("recorded", { what: write.said }));
}

function refused(write, reply, attended) {
  const { status, headers, page, fault } = reply;
  const late = headers.has("Late-Round");
  // On a page that follows the table, the next change would wipe a fault.
  const hasForm = Boolean(page?.matches(":not([data-revision]), .showdown") && page.querySelector("form[method=post]"));
  if (hasForm && attended) {
    Writes.remove(write);
    return Page.follow(reply, write.url);
  }
  // Another tab may have settled it meanwhile.
  if (!Writes.find(write.id)) return;
  const aboutContent = [409, 422].includes(status);
  const unsure = write.tried && !aboutContent ? ` ${say("unlessEarlier")}` : "";
  const reason = late ? say("gameChanged") : (fault ?? "") + unsure;
  Writes.put({ ...write, tried: true, refusal: { reason, late, hasForm, aboutContent, gone: status === 404 } });
  if (!late) return;
  document.dispatchEvent(new CustomEvent("taken", { detail: write }));
  const itsTurn = Queue.lateRound(write.url).id === write.id;
  if (itsTurn && (isHere(write.url) || (isHere(write.from) && !write.refusal))) return Page.follow(reply, write.url);
}

// A write that met a replaced link can be tried again once its table is opened by the new one.
function relink(write) {
  const { table } = Page.root.dataset;
  const moved = (url) => url.replace(`/t/${keyIn(write.url)}`, `/t/${keyIn(location.href)}`);
  if (!table || !write.refusal || !keyIn(write.url) || moved(write.url) === write.url) return;
  if (write.table !== table && !isHere(moved(write.url))) return;
  const refusal = { ...write.refusal, gone: false, reason: write.refusal.gone ? say("oldLink") : write.refusal.reason };
  Writes.put({ ...write, url: moved(write.url), from: moved(write.from), refusal });
}

document.addEventListener("queue", () => Writes.all().forEach(relink));

document.addEventListener("shown", ({ detail: cause }) => {
  const asked = cause === "load" && Writes.find(location.hash.slice("#write=".length));
  if (!asked?.refusal) return Queue.send();
  history.replaceState(null, "", location.href.split("#")[0]);
  Queue.reopen(asked);
});

addEventListener("storage", changed);
addEventListener("online", Queue.send);
// A hidden tab takes over nothing from the one in use, whose page the reply may be for.
setInterval(() => (Queue.trouble || !document.hidden) && !Page.leaving && Queue.send(), 1500);
