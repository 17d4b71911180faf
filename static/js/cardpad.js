// Two taps a card, rank and suit in either order. It sends a "card" event, or "erase".
const Cardpad = {
  SIGNS: { S: "♠", H: "♥", D: "♦", C: "♣" },
  NAMES: { S: "spades", H: "hearts", D: "diamonds", C: "clubs" },
  rank: "",
  suit: "",
  used: [],

  // Only the pad's own spellings. Anything else that was typed is for the server to read.
  codesIn(text) {
    const plain = text.toUpperCase().replace(/[♠♥♦♣]/g, (sign) => "SHDC"["♠♥♦♣".indexOf(sign)]);
    return plain.match(/\b(10|[2-9AKQJ])[SHDC]\b/g) ?? [];
  },

  face: (code) => code.slice(0, -1) + Cardpad.SIGNS[code.at(-1)],

  draw(used = Cardpad.used) {
    Cardpad.used = used;
    const pad = document.getElementById("cardpad");
    const gone = (code) => used.filter((other) => other === code).length >= pad.dataset.packs;
    for (const key of pad.querySelectorAll("[data-rank]")) {
      key.disabled = [...(Cardpad.suit || "SHDC")].every((suit) => gone(key.dataset.rank + suit));
      key.setAttribute("aria-pressed", key.dataset.rank === Cardpad.rank);
    }
    for (const key of pad.querySelectorAll("[data-suit]")) {
      key.disabled = gone(Cardpad.rank + key.dataset.suit);
      key.setAttribute("aria-pressed", key.dataset.suit === Cardpad.suit);
    }
  },
};

Page.on("click", "#cardpad button", (key) => {
  const send = (type, detail) => key.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  const half = Cardpad.rank || Cardpad.suit;
  for (const part of ["rank", "suit"]) {
    const tapped = key.dataset[part];
    if (tapped) Cardpad[part] = tapped === Cardpad[part] ? "" : tapped;
  }
  const code = Cardpad.rank && Cardpad.suit && Cardpad.rank + Cardpad.suit;
  const erase = "erase" in key.dataset;
  if (code || erase) Cardpad.rank = Cardpad.suit = "";
  if (code) send("card", code);
  else if (erase && !half) send("erase");
  Cardpad.draw();
});
