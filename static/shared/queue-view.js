// Shows each write that is waiting or was not recorded, at the top of every page.
import { Page } from "./page.js";
import { Queue } from "./queue.js";
import { Writes } from "./queue-storage.js";
import { say } from "./words.js";

// A write that is answered sooner than this is never listed, so that the page stays still.
const SLOW = 4000;
const list = document.getElementById("queue");
let drawn = "[]";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function linesOf({ id, url, said, insteadOf, refusal }) {
  if (!refusal) {
    const shutsBoard = url === location.pathname && document.getElementById("round");
    const note = insteadOf && insteadOf !== said ? say("insteadOf", { what: insteadOf }) : shutsBoard ? say("boardWaits") : "";
    return { id, look: "warn", title: say("waiting", { what: said }), note, buttons: ["discard"] };
  }
  const mend = refusal.late || refusal.hasForm ? ["putRight"] : refusal.aboutContent || refusal.gone ? [] : ["tryAgain"];
  return { id, look: "bad", title: say("notRecorded", { what: said }), note: refusal.reason, buttons: [...mend, "dismiss"] };
}

function rowOf({ id, look, title, note, buttons }) {
  const words = element("p", {}, element("strong", {}, title), " ", note);
  const controls = buttons.map((name) => element("button", { type: "button", name, value: id }, say(name)));
  return element("div", { className: `notice ${look}` }, words, element("div", {}, ...controls));
}

function drawList(writes) {
  const onBoard = Queue.lateRound(location.pathname)?.id;
  const stuck = Queue.trouble || Queue.waiting().some(({ id, at }) => drawn.includes(id) || Date.now() - at > SLOW);
  const rows = writes.filter(({ id, refusal }) => (refusal ? id !== onBoard : stuck)).map(linesOf);
  const last = rows.findLast(({ look }) => look === "warn");
  if (last && Queue.trouble) last.note += ` ${Queue.trouble} ${say("keepsTrying")}`;
  if (drawn === JSON.stringify(rows)) return;
  drawn = JSON.stringify(rows);
  const before = Page.root.getBoundingClientRect().top;
  list.replaceChildren(...rows.map(rowOf));
  list.hidden = !rows.length;
  // What is about to be tapped stays where it is, if the page can scroll.
  scrollBy(0, Page.root.getBoundingClientRect().top - before);
  document.documentElement.style.scrollPaddingTop = `${list.offsetHeight}px`;
  document.dispatchEvent(new Event("shifted"));
}

function drawStatus(writes) {
  const here = location.pathname;
  const own = writes.filter(({ url }) => url.startsWith(here) || here.startsWith(url));
  const waiting = Queue.trouble ? (Queue.trouble === say("outOfReach") ? "unreachable" : "unsaved") : "saving";
  Page.queueStatus = own.some(({ refusal }) => !refusal) ? waiting : own.length ? "unsaved" : "";
  Page.setStatus(Page.status);
}

document.addEventListener("queue", () => {
  const writes = Writes.all();
  drawList(writes);
  drawStatus(writes);
  for (const form of document.querySelectorAll("form[data-write]")) {
    form.classList.toggle("sending", writes.some(({ id, refusal }) => id === form.dataset.write && !refusal));
  }
});

Page.on("click", "#queue button", ({ name, value }) => {
  const write = Writes.find(value);
  if (!write) return;
  if (name === "putRight" || name === "tryAgain") return write.refusal && Queue.reopen(write);
  document.dispatchEvent(new CustomEvent("discarded", { detail: write }));
  Queue.drop(write);
  if (!write.refusal && (write.tried || write.replaces)) Page.warn(say("gaveUp"));
});

Page.on("click", "#trouble", () => Page.warn(""));
