// What has been tapped or typed but not saved outlives a reload, a look at another page and a poll.
// A draft belongs to one stamp (on a board, the number of rounds played), and dies with it.
const Drafts = {
  form: () => document.querySelector("form[data-draft]"),

  fields: (form) => [...form.querySelectorAll("input:not([type=hidden]), select")],

  pairs(form) {
    const given = Drafts.fields(form).filter((field) => !Drafts.ticks(field) || field.checked);
    return given.map((field) => [field.name, field.value]);
  },

  ticks: (field) => field.type === "checkbox" || field.type === "radio",

  // Kept here as well, for a browser that refuses storage.
  latest: null,

  read() {
    try {
      return Drafts.latest ?? JSON.parse(sessionStorage.getItem(`draft:${location.pathname}`));
    } catch {
      return null;
    }
  },

  save() {
    const form = Drafts.form();
    if (!form) return;
    Drafts.latest = { stamp: Page.root.dataset.stamp, pairs: Drafts.pairs(form) };
    try {
      sessionStorage.setItem(`draft:${location.pathname}`, JSON.stringify(Drafts.latest));
    } catch {}
  },

  forget(...paths) {
    if (paths.includes(location.pathname)) Drafts.latest = null;
    try {
      for (const path of paths) sessionStorage.removeItem(`draft:${path}`);
    } catch {}
  },

  fill(form, pairs) {
    const left = [...pairs];
    for (const field of Drafts.fields(form)) {
      const ticks = Drafts.ticks(field);
      const place = left.findIndex(([name, value]) => name === field.name && (!ticks || value === field.value));
      const [pair] = place < 0 ? [] : left.splice(place, 1);
      if (ticks) field.checked = Boolean(pair);
      else if (pair) field.value = pair[1];
    }
  },
};

document.addEventListener("shown", ({ detail: cause }) => {
  const form = Drafts.form();
  const draft = Drafts.read();
  const current = draft?.stamp === Page.root.dataset.stamp;
  if (form?.matches("[data-marks]") && draft && !current && cause !== "save") {
    const lost = draft.pairs.some(([, value]) => value);
    if (lost) document.getElementById("overtaken").hidden = false;
  }
  if (!form) return Drafts.forget(location.pathname);
  if (cause !== "form") {
    form.reset();
    let pairs = current ? draft.pairs : null;
    const carried = new URLSearchParams(location.search);
    if (carried.has("round")) {
      // Taps brought from the page before win over the draft's.
      const brought = (name) => name === "away" || carried.has(name);
      const fresh = Drafts.pairs(form).filter(([name]) => brought(name));
      pairs = pairs && [...fresh, ...pairs.filter(([name]) => !brought(name))];
      history.replaceState(null, "", location.pathname);
    }
    if (pairs) Drafts.fill(form, pairs);
  }
  Drafts.save();
});

Page.on("input", "form[data-draft]", () => queueMicrotask(Drafts.save));

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.hx?.redirect) Drafts.forget(location.pathname);
});
