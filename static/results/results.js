// A tap on a name gives it the next place, and another takes that back. The numbers can be typed too.
import { Page } from "../shared/page.js";

const placeOf = (row) => row.querySelector("[name=place]");

// Renumbers the places as 1, 2, 2, 4, and returns the one that comes next.
function renumber(form) {
  const placed = [...form.querySelectorAll("[name=place]")].filter(({ value }) => Number(value) > 0);
  const numbers = placed.map(({ value }) => Number(value));
  placed.forEach((field, one) => (field.value = 1 + numbers.filter((other) => other < numbers[one]).length));
  return placed.length + 1;
}

function placeNext(row) {
  const form = row.closest("form");
  const next = renumber(form);
  const last = Math.max(1, ...[...form.querySelectorAll("[name=place]")].map(({ value }) => Number(value) || 0));
  const tied = form.querySelector("[data-tied]");
  placeOf(row).value = tied.checked ? last : next;
  tied.checked = false;
}

Page.on("click", ".placings [data-finisher]", (button) => {
  const row = button.closest("li");
  if (placeOf(row).value) {
    placeOf(row).value = "";
    renumber(button.form);
  } else {
    placeNext(row);
  }
});

Page.on("input", ".placings [name=name]", (field) => {
  const row = field.closest("li");
  if (!row.nextElementSibling) {
    row.after(row.cloneNode(true));
    for (const copied of row.nextElementSibling.querySelectorAll("input")) copied.value = "";
  }
  if (!field.value.trim()) placeOf(row).value = "";
  else if (!placeOf(row).value) placeNext(row);
});
