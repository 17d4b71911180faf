// What somebody has changed in a set-up outlives a reload, and its names a change of game.
// The rest always comes fresh from the table, whose players, dealer and stakes move on.
import { Page } from "../shared/page.js";
import { readSeats, writeSeats } from "./seats.js";
import { setValues, valuesOf } from "./setup.js";

// A phone keeps a tab for weeks, and an older draft is for another game.
const LIFETIME = 30 * 60_000;
const form = () => document.querySelector("#setup:not([data-asks])");
const storageKey = () => `setup:${form().dataset.table}`;
// The form's values after the last change, to tell what the next one changes.
let before = null;

function read() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(storageKey()));
    if (Math.abs(Date.now() - draft.at) < LIFETIME) return draft;
  } catch {}
  return {};
}

function write(draft) {
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify({ ...draft, at: Date.now() }));
  } catch {}
}

Page.on("input", "#setup", (_, { target }) => {
  if (!form() || !before) return;
  const [draft, values] = [read(), valuesOf(form())];
  const changes = Object.entries(values).filter(([name, value]) => value !== before[name]);
  draft[location.pathname] = { ...draft[location.pathname], ...Object.fromEntries(changes) };
  if (target.closest(".names, [name=unseated]")) draft.seats = readSeats().map(({ name, deals }) => ({ name, deals }));
  before = values;
  write(draft);
});

document.addEventListener("shown", ({ detail: cause }) => {
  if (!form()) return;
  const { seats, [location.pathname]: changes } = cause === "load" ? read() : {};
  before = null;
  if (changes) setValues(form(), changes);
  if (seats) writeSeats(seats);
  before = valuesOf(form());
});

document.addEventListener("sent-on", () => {
  if (!form()) return;
  before = null;
  write({});
});
