// What the queue means for the forms that write to a board (data-board), and for a late round.
import { Drafts } from "../shared/drafts.js";
import { Page } from "../shared/page.js";
import { Queue } from "../shared/queue.js";
import { say } from "../shared/words.js";

const boardOf = (form) => form.getAttribute("action");
const isWaiting = (form) => Queue.waiting().some(({ url }) => url === boardOf(form));

// The lives on show are stale while a write waits, so the board takes no other. A late round may
// need the other phone's undone first.
export const isShut = (form) => isWaiting(form) || (form.id !== "undoing" && Boolean(Queue.lateRound(boardOf(form))));

function isRound({ url, body }) {
  const fields = new URLSearchParams(body);
  return /\/g\/[^/]+$/.test(url) && !["do", "tied", "deal_in"].some((name) => fields.has(name));
}

// A tap on the board goes by the name of its button, and a hand by its player's.
function tapsInWords(form) {
  const buttons = [...form.querySelectorAll("[name=tap]")];
  const taps = Drafts.fields(form).flatMap((field) => {
    if (field.type === "hidden") return buttons.find(({ value }) => value === `${field.name}:${field.value}`)?.getAttribute("aria-label") ?? [];
    if (Drafts.ticks(field)) return field.checked ? field.getAttribute("aria-label") : [];
    return field.value ? `${field.labels[0].textContent} ${field.value}` : [];
  });
  return taps.join(", ") || say("emptyRound");
}

function dropLateRound(board) {
  const late = Queue.lateRound(board);
  if (late) Queue.drop(late);
}

document.addEventListener("queue", () => {
  for (const form of document.querySelectorAll("form[data-board]")) {
    const shut = isShut(form);
    for (const field of Drafts.fields(form)) field.disabled = shut;
    // Not for the moment that an ordinary save takes, or the board would blink.
    const dimmed = shut && (!isWaiting(form) || Boolean(Queue.trouble) || !document.getElementById("queue").hidden);
    for (const button of form.querySelectorAll("button[name], #save")) button.inert = dimmed;
  }
});

Page.on("submit", "form[data-board]", (form, event) => {
  if (isShut(form)) event.preventDefault();
  else if (form.matches("[data-draft]")) form.dataset.said = tapsInWords(form);
});

Page.on("submit", "#late-round", (form, event) => {
  const late = Queue.lateRound(boardOf(form));
  if (!late) return event.preventDefault();
  form.dataset.at = late.at;
  Queue.drop(late);
});

Page.on("click", "#late-round [data-discard]", (link, event) => {
  event.preventDefault();
  link.closest("form").hidden = true;
  dropLateRound(location.pathname);
});

Page.on("click", "#late-round [data-edit]", async (link, event) => {
  event.preventDefault();
  if ((await Page.fetch(link.href, {}, 4000)).status) location.assign(link.href);
  else Page.warn(say("roundStillHere"));
});

document.addEventListener("taken", ({ detail: write }) => isRound(write) && Drafts.forgetRound(write.url));

document.addEventListener("discarded", ({ detail: write }) => {
  if (write.refusal || !isRound(write)) return;
  Drafts.forgetRound(write.url);
  const form = Drafts.form();
  if (!form || boardOf(form) !== write.url) return;
  form.reset();
  Drafts.fill(form, []);
  form.dispatchEvent(new Event("input", { bubbles: true }));
});

// A late round is let go only once the page that changes it has its taps. Before the queue's own
// turn at a page that has loaded, which would show the round again.
document.addEventListener("shown", ({ detail: cause }) => {
  const query = new URLSearchParams(location.search);
  const arrived = Number(query.get("round")) === Number(Page.root.dataset.stamp) + 1;
  if (cause === "load" && query.has("release") && arrived && Drafts.form()) dropLateRound(boardOf(Drafts.form()));
}, true);
