// The names in set-up. They move here, at once, so that no reply can cross what is being typed.
import { Page } from "../shared/page.js";

const COMMAS = /[,;،、，]/;
const form = () => document.getElementById("setup");
const rowsIn = (root) => [...root.querySelectorAll(".names li")];
const nameIn = (row) => row.querySelector("[name=player]");
const unseatedIn = (root) => root.querySelector("[name=unseated]");

// Everyone who is named, with those for whom there is no row.
export function readSeats(root = form()) {
  const seats = rowsIn(root).map((row) => ({ name: nameIn(row).value, was: row.querySelector("[name^=was-]")?.value, deals: row.querySelector("[name=dealer]").checked, row }));
  return [...seats, ...unseatedIn(root).value.split("\n").map((name) => ({ name }))].filter(({ name }) => name.trim());
}

export function writeSeats(seats) {
  const rows = rowsIn(form());
  const dealer = Math.max(seats.findIndex(({ deals }) => deals), 0);
  rows.forEach((row, place) => {
    nameIn(row).value = seats[place]?.name ?? "";
    row.querySelector("[name=dealer]").checked = place === dealer;
    const was = row.querySelector("[name^=was-]");
    if (was) was.value = seats[place]?.was ?? "";
  });
  unseatedIn(form()).value = seats.slice(rows.length).map(({ name }) => name).join("\n");
  form().querySelector(".names").dispatchEvent(new Event("input", { bubbles: true }));
}

function focusSeat(place) {
  const rows = rowsIn(form());
  nameIn(rows[Math.min(place, rows.length - 1)]).focus();
}

// Gives each row its player's colour, and offers only those regulars who have no seat.
function drawSeats() {
  const key = (name) => name.trim().toLowerCase();
  const seated = readSeats().map(({ name }) => key(name));
  const chips = [...form().querySelectorAll("[name=add]")];
  for (const chip of chips) chip.hidden = seated.includes(key(chip.value));
  rowsIn(form()).forEach((row, place) => {
    const known = chips.find(({ value }) => key(value) === key(nameIn(row).value));
    row.querySelector(".chair").replaceChildren(known?.querySelector(".initial").cloneNode(true) ?? place + 1);
  });
}

// Counts changes to the form and its sending, either of which makes an answer below too late.
let turn = 0;
for (const event of ["input", "submit"]) Page.on(event, "#setup", () => turn++);

// Only the server knows about numbering, bullets and "and". Without its answer, the list is read
// when the game starts.
async function askForNames() {
  const [fields, asked] = [Page.fieldsOf(form(), { name: "reopen", value: "" }), ++turn];
  const { page } = await Page.post(form().getAttribute("action"), new URLSearchParams(fields), location.href, 15_000);
  if (asked !== turn || !page?.querySelector("#setup")) return;
  const [seats, before] = [readSeats(page), readSeats()];
  if (seats.length === before.length && seats.every(({ name }, place) => name === before[place].name.trim())) return;
  const typing = document.activeElement.name === "player";
  writeSeats(seats);
  if (typing) focusSeat(seats.length);
}

Page.on("click", "#setup :is([name=up], [name=remove], [name=add])", (button, event) => {
  event.preventDefault();
  const seats = readSeats();
  const place = seats.findIndex(({ row }) => row?.contains(button));
  const above = (place + seats.length - 1) % seats.length;
  if (button.name === "add") seats.push({ name: button.value });
  else if (place >= 0 && button.name === "up") [seats[place], seats[above]] = [seats[above], seats[place]];
  else if (place >= 0 && seats.splice(place, 1)[0].deals && seats.length) seats[place % seats.length].deals = true;
  writeSeats(seats);
  document.dispatchEvent(new Event("shifted"));
});

// Enter goes on to the next name; on an empty one it starts the game.
Page.on("keydown", ".names [name=player]", (input, event) => {
  if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
  event.preventDefault();
  input.closest("li").nextElementSibling?.querySelector("input").focus();
});

// So does a comma, which lets a whole table be typed or dictated at once.
Page.on("input", ".names [name=player]", (input, { isComposing }) => {
  if (isComposing) return;
  if (!input.value.trim()) input.value = "";
  const seats = readSeats();
  const place = seats.findIndex(({ row }) => row?.contains(input));
  // In the last row there is nowhere to go on to, and the list is read when it is left.
  if (!COMMAS.test(input.value) || !input.closest("li").nextElementSibling) return;
  const parts = input.value.split(COMMAS).map((name) => name.trim());
  const names = parts.filter(Boolean);
  // A comma at the end opens a row for the next name, before whoever follows.
  const added = parts.at(-1) ? names : [...names, ""];
  seats.splice(place, 1, ...added.map((name, index) => (index ? { name } : { ...seats[place], name })));
  writeSeats(seats);
  focusSeat(place + added.length - 1);
  if (parts.at(-1)) askForNames();
});

// A field of one line would turn a pasted list's line ends into spaces.
Page.on("paste", ".names [name=player]", (input, event) => {
  event.preventDefault();
  const text = event.clipboardData.getData("text").trim().replace(/[\r\n\u2028\u2029]+/g, ", ");
  input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
  input.closest(".names").dispatchEvent(new Event("input", { bubbles: true }));
  askForNames();
});

Page.on("change", "#setup :is([name=player], [name=unseated])", ({ name, value }) => {
  if (name === "unseated" || /[^\p{L}\p{M}]/u.test(value.trim())) askForNames();
});

Page.on("input", "#setup", drawSeats);
document.addEventListener("shown", () => form() && drawSeats());
