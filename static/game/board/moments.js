// Coins that travel to and from the pot, and a moment for a 31 and for the winner. Only for what
// the page sees happen, and never where less motion is asked for.
import { Page } from "../../shared/page.js";

const MOST_COINS = 3;
const SHOWER = 18;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
// By board, since a television has several: how far the game had got when it was last drawn.
const drawn = new Map();

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// Moves something along a path of points, and then removes it.
function launch(look, path, frames, timing) {
  const thing = document.body.appendChild(Object.assign(document.createElement("b"), look));
  const gone = () => thing.remove();
  const translate = path.map(([x, y]) => `${x}px ${y}px`);
  thing.animate({ translate, ...frames }, timing).finished.then(gone, gone);
}

function toss(path, delay, duration = 600) {
  const frames = { opacity: [1, 1, 1, 0.5], scale: [1, 1.5, 0.9], rotate: ["y 0deg", "y 540deg"] };
  launch({ className: "coin flying" }, path, frames, { duration, delay, easing: "ease-in-out" });
}

function playRound(board) {
  const pot = board.querySelector(".pill .coin");
  for (const seat of board.querySelectorAll("[data-gain]")) {
    const gain = Number(seat.dataset.gain);
    const score = seat.querySelector(".coin.spent") ?? seat.querySelector(".score > *");
    const [x, y] = middleOf(score);
    score.animate({ scale: [1, 1.25, 1] }, 450);
    for (let coin = 0; pot && coin < Math.min(Math.abs(gain), MOST_COINS); coin++) {
      if (gain < 0) toss([[x, y], middleOf(pot)], coin * 110);
      else toss([middleOf(pot), [x, y]], 600 + coin * 110);
    }
    if (gain > 0) launch({ className: "rising", textContent: `+${gain}` }, [[x + 60, y], [x + 60, y - 24]], { opacity: [0, 1, 1, 1, 0] }, 1800);
  }
  pot?.animate({ scale: [1, 1.5, 1] }, { duration: 300, delay: 550 });
  board.querySelector(".moment")?.animate({ opacity: [0, 1, 1, 0], scale: [0.3, 1, 1.05, 1.4] }, 1100);
}

function playWin(board, victory) {
  victory.animate({ scale: [0.6, 1.06, 1] }, 700);
  for (const step of board.querySelectorAll(".podium-steps > li")) {
    step.animate({ translate: ["0 3em", "0 0"], opacity: [0, 1] }, { duration: step.matches(".place-1") ? 900 : 500, easing: "ease-out" });
  }
  const { x, y, width, height } = board.getBoundingClientRect();
  for (let coin = 0; coin < SHOWER; coin++) {
    const across = x + width * (0.05 + 0.9 * Math.random());
    toss([[across, y], [across, y + height * 0.8]], coin * 60, 1100);
  }
}

document.addEventListener("shown", () => {
  const several = [...document.querySelectorAll(".boards > section")];
  for (const board of several.length ? several : document.querySelectorAll(".board")) {
    const rounds = Number(board.dataset.rounds ?? Page.root.dataset.stamp);
    const victory = board.querySelector(".victory");
    const before = drawn.get(board.id);
    drawn.set(board.id, { rounds, won: Boolean(victory) });
    if (!before || calm.matches) continue;
    if (rounds > before.rounds) playRound(board);
    if (victory && !before.won) playWin(board, victory);
  }
});
