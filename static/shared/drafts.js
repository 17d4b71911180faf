// What has been tapped or typed but not saved outlives a reload, a look at another page and a poll.
// A draft belongs to one stamp (on a board, the number of rounds played), and dies with it.
import { Page } from "./page.js";

export const Drafts = {
  // Stored here as well, for a browser that refuses storage.
  known: new Map(),

  form: () => document.querySelector("form[data-draft]"),
  fields: (form) => [...form.querySelectorAll("input:not([type=hidden]), select, #taps input")],
  ticks: (field) => field.type === "checkbox" || field.type === "radio",
  entered: (pairs) => pairs.some(([, value]) => value),
  // A field's text on its way into a draft and out of it. The showdown has its own way with cards.
  stored: (_field, text) => text,
  restored: (_field, text) => text,
  // The taps that the board and its showdown have in common.
  shared: ([name]) => name === "knocker",

  pairs(form) {
    const given = Drafts.fields(form).filter((field) => !Drafts.ticks(field) || field.checked);
    return given.map((field) => [field.name, Drafts.stored(field, field.value)]);
  },

  read(path) {
    try {
      return JSON.parse(sessionStorage.getItem(`draft:${path}`));
    } catch {
      return Drafts.known.get(path);
    }
  },

  write(path, draft) {
    Drafts.known.set(path, draft);
    try {
      if (draft) sessionStorage.setItem(`draft:${path}`, JSON.stringify(draft));
      else sessionStorage.removeItem(`draft:${path}`);
    } catch {}
  },

  forgetRound(board) {
    for (const path of [board, `${board}/hands`]) Drafts.write(path, null);
  },

  save() {
    const form = Drafts.form();
    if (!form) return;
    const { stamp } = Page.root.dataset;
    const pairs = Drafts.pairs(form);
    const seats = Drafts.seats(form);
    Drafts.write(location.pathname, { stamp, seats, pairs });
    const board = form.getAttribute("action");
    const twin = { showdown: board, round: `${board}/hands` }[form.id];
    const draft = twin && Drafts.read(twin);
    const own = draft?.stamp === stamp ? Drafts.renamed(draft, seats).filter((pair) => !Drafts.shared(pair)) : null;
    if (own || twin === board) Drafts.write(twin, { stamp, seats, pairs: [...(own ?? []), ...pairs.filter(Drafts.shared)] });
  },

  seats: (form) => JSON.parse(form.elements.seats?.value ?? "{}"),

  // A draft goes by name, and another phone may have renamed a player since.
  renamed({ pairs, seats: then = {} }, seats) {
    const now = (name) => seats[Object.keys(then).find((seat) => then[seat] === name)] ?? name;
    return pairs.map(([field, value]) => {
      if (field.startsWith("hand:")) return [`hand:${now(field.slice(5))}`, value];
      return [field, field === "rare" || field === "tie" ? value : now(value)];
    });
  },

  fill(form, pairs) {
    const hidden = ([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value });
    // The board has no fields, only the taps so far.
    if (form.id === "round") return document.getElementById("taps").replaceChildren(...pairs.map(hidden));
    const left = [...pairs];
    for (const field of Drafts.fields(form)) {
      const ticks = Drafts.ticks(field);
      const place = left.findIndex(([name, value]) => name === field.name && (!ticks || value === field.value));
      const [pair] = place < 0 ? [] : left.splice(place, 1);
      if (ticks) field.checked = Boolean(pair);
      else if (pair) field.value = Drafts.restored(field, pair[1]);
    }
  },

  restore(form, pairs) {
    form.reset();
    const carried = new URLSearchParams(location.search);
    if (carried.has("round")) {
      // Taps brought in the address win over the draft's.
      const brought = ([name]) => carried.has(name);
      pairs &&= [...Drafts.pairs(form).filter(brought), ...pairs.filter((pair) => !brought(pair))];
      // After the other scripts have read it.
      setTimeout(() => history.replaceState(null, "", location.pathname));
    }
    if (pairs) Drafts.fill(form, pairs);
  },
};

// Why a draft was cleared. It stays on show until the keeper's next tap.
let cleared = "";

const tell = () => {
  const notice = document.getElementById("overtaken");
  if (!notice) return;
  notice.textContent = cleared && notice.dataset[cleared];
  notice.hidden = !cleared;
};

document.addEventListener("shown", ({ detail: cause }) => {
  const form = Drafts.form();
  const draft = Drafts.read(location.pathname);
  const { stamp } = Page.root.dataset;
  if (cause === "save") cleared = "";
  else if (draft && draft.stamp !== stamp && Drafts.entered(draft.pairs)) {
    cleared = cause === "poll" && Number(stamp) > Number(draft.stamp) ? "logged" : "changed";
  }
  tell();
  if (!form) return Drafts.write(location.pathname, null);
  if (cause !== "form") Drafts.restore(form, draft?.stamp === stamp ? Drafts.renamed(draft, Drafts.seats(form)) : null);
  Drafts.save();
});

Page.on("input", "form[data-draft]", () => {
  cleared = "";
  tell();
  Drafts.save();
});

document.addEventListener("sent-on", () => Drafts.write(location.pathname, null));
