// On a tablet that lies on the table, puts each seat at the edge where its player sits, facing them.
import { Page } from "../../shared/page.js";

const roomy = matchMedia("(min-width: 700px) and (min-height: 600px)");
// Clockwise from the keeper's edge.
const TURNS = { bottom: 0, left: 90, top: 180, right: 270 };
const DEPTH = 132;
const WIDEST = 240;

let wanted = matchMedia("(pointer: coarse)").matches;
try {
  wanted = JSON.parse(localStorage.getItem("facing")) ?? wanted;
} catch {}

function seatsByEdge(count, width, height) {
  const upright = height > width;
  const twoAtEachEnd = count > 8 && Math.min(width, height) > 2 * DEPTH + WIDEST;
  if (count === 2) return { bottom: 1, left: 0, top: 1, right: 0 };
  const [first, second] = count === 3 ? [1, 0] : twoAtEachEnd ? [2, 2] : [1, 1];
  const [more, fewer] = [Math.ceil, Math.floor].map((round) => round((count - first - second) / 2));
  return upright ? { bottom: first, left: more, top: second, right: fewer } : { bottom: more, left: first, top: fewer, right: second };
}

function arrange() {
  const button = document.getElementById("facing");
  const facing = Boolean(button) && wanted && roomy.matches && !document.getElementById("late-round");
  document.documentElement.classList.toggle("facing", facing);
  button?.setAttribute("aria-pressed", facing);
  if (!facing) return;
  const list = document.querySelector(".board .seats");
  const seats = [...list.children];
  const { clientWidth: width, clientHeight: height } = list;
  for (const [edge, count] of Object.entries(seatsByEdge(seats.length, width, height))) {
    const across = edge === "bottom" || edge === "top";
    // The corners stay empty, so that no two seats overlap.
    const each = ((across ? width : height) - 2 * DEPTH) / count;
    seats.splice(0, count).forEach((seat, place) => {
      const along = DEPTH + each * (place + 0.5);
      const [x, y] = {
        bottom: [width - along, height - DEPTH / 2],
        left: [DEPTH / 2, height - along],
        top: [along, DEPTH / 2],
        right: [width - DEPTH / 2, along],
      }[edge];
      const values = { x: `${x}px`, y: `${y}px`, turn: `${TURNS[edge]}deg`, width: `${Math.min(each - 6, WIDEST)}px` };
      for (const [name, value] of Object.entries(values)) seat.style.setProperty(`--${name}`, value);
    });
  }
}

Page.on("click", "#facing", () => {
  wanted = !wanted;
  try {
    localStorage.setItem("facing", wanted);
  } catch {}
  arrange();
});

document.addEventListener("shown", arrange);
addEventListener("resize", arrange);
