// A reply never wipes what was typed while it was on its way.
const typed = new Map();
let askedAt = 0;

const fieldOf = ({ id, name }) => (id ? document.getElementById(id) : document.getElementsByName(name)[0]);

export function restoreTyping() {
  for (const { at, field, value, caret } of typed.values()) {
    const now = at > askedAt && fieldOf(field);
    if (!now || now.value === value) continue;
    now.value = value;
    if (now === document.activeElement) now.setSelectionRange(caret, caret);
  }
}

document.addEventListener("input", ({ target: field, isTrusted }) => {
  if (!isTrusted || field.type !== "text") return;
  typed.set(field.id || field.name, { at: performance.now(), field, value: field.value, caret: field.selectionStart });
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("form")) askedAt = performance.now();
});

document.addEventListener("submit", () => (askedAt = performance.now()));

document.addEventListener("shown", ({ detail: cause }) => cause === "form" && restoreTyping());
