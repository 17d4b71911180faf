// Follows the table. The page asks for itself again when its stream tells of a change, or once a
// second while there is no stream.
import { Page } from "./page.js";
import { Queue } from "./queue.js";
import { Stream } from "./stream.js";

let asking = false;

// Other phones get the very same page, and their writes must not pass for retries of ours.
const withOwnTokens = (html) =>
  html.replaceAll('name="token" value="', `$&${crypto.getRandomValues(new Uint32Array(3)).join("")}`);

const ask = async () => {
  const { revision, newest } = Page.root.dataset;
  // A board stays as it is while its own write waits, or that would pass for another phone's.
  const busy = Queue.sending || Queue.waiting().some(({ url }) => url === location.pathname);
  if (!revision || asking || busy || document.hidden || Page.leaving) return;
  const turn = Page.turn;
  const heard = Stream.revision;
  const late = Queue.lateRound(location.pathname);
  // With no revision the page comes afresh, without a late round that has been settled.
  const settled = document.getElementById("late-round") && !late;
  if (heard === revision && !settled && !Page.status) return;
  const headers = { "Seen-Revision": settled ? "" : revision };
  if (Number(heard) > Number(revision)) headers["Heard-Revision"] = heard;
  if (newest !== undefined && !late) headers["Seen-Newest"] = newest;
  asking = true;
  const reply = await Page.fetch(location.href, { headers }, 4000);
  asking = false;
  // A page that Back has brought up is about to reload, and must not be sent on to a newer game.
  if (turn !== Page.turn || Page.root.inert) return;
  const next = reply.headers.get("HX-Redirect");
  if (next) return location.replace(next);
  if (reply.status === 404) return Page.show(reply.html, "poll");
  if (![200, 204].includes(reply.status)) return Page.setStatus("unreachable");
  Page.setStatus("");
  if (reply.status === 200) await Page.show(withOwnTokens(reply.html), "poll");
  if (Stream.revision !== heard) ask();
};

const follow = () => {
  // A browser allows only six connections to a server, so a hidden page gives its own up.
  if (document.hidden || !Page.root.dataset.revision) Stream.close();
  else if (Page.status !== "unreachable") Stream.open(ask);
  ask();
};

// After a sleep or a change of network, a stream may be dead and not know it yet.
const wake = () => {
  Stream.close();
  follow();
};

setInterval(follow, 1000);
// A change may have been told of while a write was being sent.
document.addEventListener("queue", () => Stream.revision && ask());
for (const type of ["online", "offline", "pageshow"]) addEventListener(type, wake);
addEventListener("pagehide", Stream.close);
document.addEventListener("visibilitychange", wake);
