// The board's buttons. They collect names, and the tap that makes a whole round sends it. Which
// names make one is the server's word, in data-complete-sizes. web/game/taps.py does this without scripts.
import { Drafts } from "../../shared/drafts.js";
import { Page } from "../../shared/page.js";
import { isShut } from "../rounds.js";

const RESULTS = ["fire", "blitz", "highest", "lowest"];
// Two keepers who tap within this many milliseconds have probably seen the same round.
const SAME_ROUND = 5000;

let roundsShown = NaN;
let othersRoundAt = 0;

function afterTap(before, field, value) {
  const again = before.some(([one, name]) => one === field && name === value);
  const result = RESULTS.includes(field);
  const wanted = before.some(([one]) => one === "tie") ? 2 : 1;
  const count = (taps) => taps.filter(([one]) => one === field).length;
  let taps = before.filter(([one, name]) => name !== value || !(result ? RESULTS.includes(one) : one === field));
  if (!again) {
    if (!result || count(taps) >= wanted) taps = taps.filter(([one]) => one !== field);
    taps.push([field, value]);
  }
  return result && count(taps) === wanted ? taps.filter(([one]) => one !== "rare" && one !== "tie") : taps;
}

function isWhole(form, taps) {
  if (taps.some(([field]) => field === "rare" || field === "tie")) return false;
  const sizes = RESULTS.map((field) => taps.filter(([one]) => one === field).length);
  return form.dataset.completeSizes.split(" ").includes(sizes.join(""));
}

// Just after another phone's round, it is sent as a late one, which the board then asks about.
function send(form) {
  const { version } = form.elements;
  const seen = version.value;
  if (Date.now() - othersRoundAt < SAME_ROUND) version.value = -1;
  form.requestSubmit();
  version.value = seen;
}

function draw() {
  const form = document.getElementById("round");
  if (!form) return;
  const pressed = Drafts.pairs(form).map((pair) => pair.join(":"));
  for (const button of form.querySelectorAll("[name=tap]")) {
    button.setAttribute("aria-pressed", pressed.includes(button.value));
  }
}

Page.on("click", "#round [name=tap]", (button, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { form } = button;
  if (isShut(form)) return;
  const [, field, value] = button.value.match(/^(\w+):(.*)$/s);
  const taps = afterTap(Drafts.pairs(form), field, value);
  Drafts.fill(form, taps);
  document.querySelector(".news #fault")?.remove();
  form.dispatchEvent(new Event("input", { bubbles: true }));
  // Taking a tap back never records what is left.
  const added = taps.some(([one, name]) => one === field && name === value);
  if (added && RESULTS.includes(field) && isWhole(form, taps)) send(form);
});

Page.on("click", "a[data-carry]", (link) => {
  const round = new URLSearchParams(link.search).get("round");
  const taps = Drafts.pairs(link.closest("form")).filter(Drafts.shared);
  link.search = new URLSearchParams([["round", round], ...taps]);
});

// A tap about someone who has since left or sat out has no button to take it back with.
function dropStrayTaps() {
  const form = document.getElementById("round");
  if (!form) return;
  const offered = [...form.querySelectorAll("[name=tap]")].map(({ value }) => value);
  Drafts.fill(form, Drafts.pairs(form).filter((pair) => offered.includes(pair.join(":"))));
  Drafts.save();
}

document.addEventListener("shown", ({ detail: cause }) => {
  const rounds = Number(Page.root.dataset.stamp);
  if (cause === "save" || rounds < roundsShown) othersRoundAt = 0;
  else if (rounds > roundsShown) othersRoundAt = Date.now();
  roundsShown = rounds;
  dropStrayTaps();
  draw();
});
document.addEventListener("input", draw);
