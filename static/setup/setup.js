// Small helps for the rules in set-up, which works without them.
import { Page } from "../shared/page.js";
import { followCurrency } from "./currency.js";
import { readSeats } from "./seats.js";

const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value.trim());
const applies = (part) => getComputedStyle(part).display !== "none";

// Every field's value but the seats'.
export function valuesOf(form) {
  const fields = [...form.querySelectorAll(".field :is(input, select):not([name=relabel])")];
  return Object.fromEntries(fields.map(({ name }) => [name, valueOf(form.elements[name])]));
}

export function setValues(form, values) {
  // First, since the amounts among the values are in that currency already.
  if (values.currency) {
    form.elements.currency.value = values.currency;
    followCurrency(form);
  }
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements[name];
    if (field?.type === "checkbox") field.checked = Boolean(value);
    else if (field) field.value = value;
  }
  draw(form);
}

// What each question's rules are set to, for while it is folded.
function drawAnswers(form) {
  for (const answer of form.querySelectorAll(".answers [data-field]")) {
    const field = form.elements[answer.dataset.field];
    const value = valueOf(field);
    const chosen = form.querySelector(`[name="${answer.dataset.field}"]:checked + span`);
    answer.querySelector("b").textContent = chosen?.textContent ?? (value || field.placeholder || "");
    answer.hidden = value === answer.dataset.unsaid;
  }
}

function drawDifferences(form) {
  for (const [name, standard] of Object.entries(JSON.parse(form.dataset.standard))) {
    const differs = valueOf(form.elements[name]) !== standard;
    for (const part of form.querySelectorAll(`[data-field="${name}"]`)) part.classList.toggle("changed", differs);
  }
  document.getElementById("differences").hidden = ![...form.querySelectorAll("#differences .changed")].some(applies);
}

// How many may sit down with this deck, and whether more are named.
function drawRoom(form) {
  const most = JSON.parse(form.dataset.seats)[applies(form.querySelector(".field[data-field=deck]")) ? form.elements.deck.value : ""];
  const named = readSeats().length;
  for (const figure of form.querySelectorAll(".most-seats")) figure.textContent = most;
  form.querySelectorAll(".names li").forEach((row, place) => row.classList.toggle("beyond", place >= most));
  document.getElementById("named").textContent = named;
  document.getElementById("crowd").hidden = named <= most;
}

function draw(form) {
  for (const shortcut of form.querySelectorAll("[data-on]")) {
    const on = Object.entries(JSON.parse(shortcut.dataset.on));
    shortcut.checked = on.every(([name, value]) => valueOf(form.elements[name]) === value);
  }
  drawAnswers(form);
  drawDifferences(form);
  drawRoom(form);
}

// Before the draft hears of it, since a currency or a switch for several settings moves other fields.
document.addEventListener("input", ({ target }) => {
  const form = target.closest("#setup");
  if (!form) return;
  if (target.name === "currency") followCurrency(form);
  setValues(form, JSON.parse(target.dataset[target.checked ? "on" : "off"] ?? "{}"));
}, true);

Page.on("click", "#setup [name=standard]", ({ form }, event) => {
  event.preventDefault();
  setValues(form, JSON.parse(form.dataset.standard));
  form.dispatchEvent(new Event("input", { bubbles: true }));
  document.dispatchEvent(new Event("shifted"));
});

document.addEventListener("shown", () => {
  const form = document.getElementById("setup");
  if (form) draw(form);
});
