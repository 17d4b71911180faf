// Types the pads' totals and cards into each player's hand in turn. The server ranks them.
import { Cardpad } from "../shared/cardpad.js";
import { Drafts } from "../shared/drafts.js";
import { Page } from "../shared/page.js";

Drafts.stored = (field, text) => (field.matches(".typed-hand") ? Cardpad.coded(text) : text);
Drafts.restored = (field, text) => (field.matches(".typed-hand") ? Cardpad.faced(text) : text);

const inputs = () =>
  [...document.querySelectorAll("#showdown .typed-hand")].filter((input) => input.offsetParent);
const short = (input) => !input.value.trim() || [1, 2].includes(Cardpad.codesIn(input.value).length);
let chosen = "";
const current = () => inputs().find((input) => input.id === chosen);

let pad = "";
// The pad to go back to, after a tie-break has called for cards.
let usualPad = "";

const drawPads = () => {
  const totals = document.getElementById("totalpad");
  if (totals) totals.hidden = pad !== "totals";
  document.getElementById("cardpad").hidden = Boolean(totals) && pad === "totals";
  for (const button of document.querySelectorAll("#pad-choice button")) {
    button.setAttribute("aria-pressed", button.value === pad);
  }
};

const draw = () => {
  const used = [];
  for (const input of inputs()) {
    // The pads stand in for the phone's keyboard; a real one still works.
    input.inputMode = "none";
    const cards = Cardpad.codesIn(input.value);
    // A full hand is replaced by the next card, so its own cards are free again.
    if (input !== current() || cards.length < 3) used.push(...cards);
    if (input === current()) input.setAttribute("aria-current", "true");
    else input.removeAttribute("aria-current");
  }
  Cardpad.draw(used);
};

const enter = (text) => {
  const input = current();
  if (input.disabled) return;
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  const all = inputs();
  if (!short(input)) chosen = ([...all.slice(all.indexOf(input)), ...all].find(short) ?? input).id;
  current().scrollIntoView({ block: "nearest" });
  draw();
};

const enterCards = (cards) => enter(cards.map(Cardpad.face).join(" "));

Page.on("click", "#showdown [data-total]", (key) => enter(key.textContent));
Page.on("card", "#showdown", (_, { detail: code }) => {
  const cards = Cardpad.codesIn(current().value);
  enterCards(cards.length < 3 ? [...cards, code] : [code]);
});
Page.on("erase", "#showdown", () => enterCards(Cardpad.codesIn(current().value).slice(0, -1)));
Page.on("click", "#pad-choice button", (button) => {
  pad = button.value;
  drawPads();
});
Page.on("input", "#showdown", () => {
  // Until the next preview says so again, Save must not settle for a close few.
  document.getElementById("save").removeAttribute("name");
  draw();
});
Page.on("focusin", "#showdown .typed-hand", (input) => {
  chosen = input.id;
  draw();
});

// Once every hand is in, go to the first whose cards a tie-break needs.
document.addEventListener("htmx:after:swap", () => {
  const wanted = document.querySelector("#showdown [data-wants]");
  if (!wanted || inputs().some(short)) return;
  chosen = wanted.dataset.wants;
  usualPad ||= pad;
  pad = "cards";
  drawPads();
  draw();
});

document.addEventListener("shown", () => {
  if (!inputs().length) return;
  if (usualPad && inputs().every(short)) [pad, usualPad] = [usualPad, ""];
  if (!current() || !document.getElementById("overtaken").hidden) chosen = (inputs().find(short) ?? inputs()[0]).id;
  pad ||= inputs().some((input) => Cardpad.codesIn(input.value).length) ? "cards" : "totals";
  drawPads();
  draw();
});
