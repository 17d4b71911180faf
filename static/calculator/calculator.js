// Puts the pad's cards into the calculator's hands. The server says what they are worth.
import { Cardpad } from "../shared/cardpad.js";
import { Page } from "../shared/page.js";
import { Previews } from "../shared/previews.js";
import { holdTaps, placeOf } from "../shared/double-taps.js";
import { restoreTyping } from "../shared/typing.js";
import { say } from "../shared/words.js";

const hands = () => [...document.querySelectorAll("#calculator .hand")];
const cardsOf = (hand) => Cardpad.codesIn(hand.dataset.cards);
// Where the next card goes: which hand, and which of its three places.
let slot = null;
// Whether the reply on its way answers the pad, and so must leave the slot where it is.
let picked = false;

const firstGap = (among) => {
  const hand = among.find((one) => cardsOf(one).length < 3);
  return hand ? { id: hand.id, place: cardsOf(hand).length } : null;
};

const rankAndSuit = (code) => {
  const face = Cardpad.face(code);
  return [face.slice(0, -1), Object.assign(document.createElement("b"), { textContent: face.at(-1) })];
};

const draw = () => {
  const used = [];
  for (const hand of hands()) {
    const cards = cardsOf(hand);
    const counting = Cardpad.codesIn(hand.dataset.counting);
    [...hand.children].forEach((face, place) => {
      const code = cards[place];
      const current = slot?.id === hand.id && slot.place === place;
      const idle = code && !counting.includes(code);
      if (code && !current) used.push(code);
      face.className = code ? `face suit-${code.at(-1)}${idle ? " idle" : ""}` : "face blank";
      face.replaceChildren(...(code ? rankAndSuit(code) : []));
      const name = code ? say(idle ? "idleCard" : "card", { card: Cardpad.name(code) }) : say("noCard");
      face.setAttribute("aria-label", name);
      if (current) face.setAttribute("aria-current", "true");
      else face.removeAttribute("aria-current");
    });
  }
  const pads = document.getElementById("pads");
  if (!slot && pads.contains(document.activeElement)) hands()[0].firstElementChild.focus({ preventScroll: true });
  pads.hidden = !slot;
  Cardpad.draw(used);
};

// The hand that is being picked, with what is said about it.
let latest = "hand-0";
const reveal = () => {
  latest = slot?.id ?? latest;
  const verdict = !slot && document.getElementById("winner");
  document.getElementById(latest)?.parentElement.scrollIntoView({ block: "nearest" });
  if (verdict) verdict.scrollIntoView({ block: "nearest" });
};

const putPadAway = () => {
  slot = null;
  draw();
};

const change = (hand, cards) => {
  const text = cards.join(" ");
  hand.dataset.cards = hand.dataset.counting = document.getElementById(hand.dataset.input).value = text;
  slot = firstGap([hand, ...hands().slice(hands().indexOf(hand)), hands()[0]]);
  draw();
  reveal();
  picked = true;
  Previews.ask(hand.closest("form"));
};

Page.on("card", "#calculator", (_, { detail: code }) => {
  const hand = document.getElementById(slot.id);
  const cards = cardsOf(hand);
  cards[slot.place] = code;
  change(hand, cards);
});

Page.on("erase", "#calculator", () => {
  const hand = document.getElementById(slot.id);
  const cards = cardsOf(hand);
  cards.splice(Math.min(slot.place, cards.length - 1), 1);
  change(hand, cards);
});

Page.on("click", "#calculator .face", (face) => {
  const hand = face.parentElement;
  const place = Math.min([...hand.children].indexOf(face), cardsOf(hand).length);
  // A second tap on a card puts the pad away.
  const again = slot?.id === hand.id && slot.place === place && cardsOf(hand)[place];
  slot = again ? null : { id: hand.id, place };
  draw();
  reveal();
});

// The pad would take the room that the phone's own keyboard needs.
Page.on("focusin", "#typing input", putPadAway);

Page.on("click", "#calculator .enough", (button, event) => {
  holdTaps(placeOf(event, button));
  putPadAway();
});

// Each switch has been answered already.
Page.on("click", "#switched", (button, event) => {
  event.preventDefault();
  holdTaps(placeOf(event, button));
  button.closest("details").open = false;
});

Page.on("change", ".calculator select", (select) => {
  picked = false;
  Previews.ask(select.form);
});

// A card picked before a new hand has arrived would cancel it, and land in the wrong one.
const holdPad = (shut) => document.querySelector("#calculator #pads")?.toggleAttribute("inert", shut);
document.addEventListener("submit", () => {
  picked = false;
  holdPad(true);
}, true);
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceEvent?.type === "submit") holdPad(false);
});

// A double tap on the last card must not land on whatever the pad uncovers.
Page.on("click", "#calculator [data-card]", (key, event) => slot || holdTaps(placeOf(event, key)));

document.addEventListener("shown", () => {
  if (!hands().length) return;
  document.getElementById("calculator").reset();
  restoreTyping();
  if (picked) {
    draw();
    return reveal();
  }
  const empty = hands().filter((hand) => !cardsOf(hand).length);
  const unread = document.querySelector("#typing[open]") && document.querySelector(".fault");
  slot = unread ? null : firstGap([...empty, ...hands().filter((hand) => hand.dataset.field !== "widow")]);
  draw();
  if (slot) reveal();
  else (document.querySelector(".fault") ?? document.querySelector("#advice, #winner") ?? hands()[0]).scrollIntoView({ block: "nearest" });
});
