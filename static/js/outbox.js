// A round is stored in the browser before it is sent, and stays until the server has answered.
// Every retry carries the same token, so the server records it once. One may wait per game.
const Outbox = {
  sending: new Set(),
  // Stands in for localStorage where the browser refuses it.
  unstored: new Map(),

  items() {
    const items = new Map(Outbox.unstored);
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith("waiting:")) items.set(key.slice(8), JSON.parse(localStorage[key]));
      }
    } catch {}
    // A watcher's page has no outbox, even in a browser that also keeps score.
    return document.getElementById("outbox") ? items : new Map();
  },

  put(url, item) {
    try {
      localStorage.setItem(`waiting:${url}`, JSON.stringify(item));
    } catch {
      Outbox.unstored.set(url, item);
    }
  },

  remove(url) {
    Outbox.unstored.delete(url);
    try {
      localStorage.removeItem(`waiting:${url}`);
    } catch {}
  },

  async send(url, firstTry = false) {
    const item = Outbox.items().get(url);
    if (!item || Outbox.sending.has(url)) return;
    const body = new URLSearchParams(item.body);
    if (!firstTry) body.set("waited", "1");
    // A held round is sent only to be shown again: no version can match, so it cannot slip in.
    if (item.held) body.set("version", "-1");
    Outbox.sending.add(url);
    Page.turn++;
    if (firstTry) Page.setStatus("saving…");
    Outbox.draw();
    const reply = await Page.fetch(url, { method: "POST", body }, 8000);
    Page.turn++;
    Outbox.sending.delete(url);
    // Another tab may have settled this one meanwhile, and even stored the next.
    if (Outbox.items().get(url)?.body === item.body) await Outbox.settle(url, item, reply);
    else Page.setStatus("");
    Outbox.draw();
  },

  async settle(url, item, reply) {
    if (![200, 409, 422].includes(reply.status)) {
      Outbox.put(url, { ...item, trouble: Page.faultIn(reply.html) ?? "Scorekeeper is out of reach." });
      return Page.setStatus(reply.status ? "not saved" : "out of reach");
    }
    const held = reply.headers.has("Round-Held");
    if (held) Outbox.put(url, { ...item, held, trouble: "" });
    else Outbox.remove(url);
    if (item.round && (held || reply.status === 200)) Drafts.forget(url, `${url}/hands`);
    Page.setStatus(held ? "not saved" : "");
    const sentFromHere = location.pathname === item.from;
    const refusedHands = sentFromHere && reply.status === 422 && !held && item.from.endsWith("/hands");
    if (location.pathname === url || refusedHands) await Page.show(reply.html, "save");
    else if (sentFromHere) location.replace(url);
  },

  retry() {
    for (const [url, item] of Outbox.items()) {
      const unseen = location.pathname === url && !document.getElementById("held");
      if (!item.held || unseen) Outbox.send(url);
    }
  },

  draw() {
    const items = Outbox.items();
    for (const form of document.querySelectorAll("form[data-outbox][data-marks]")) {
      const waiting = items.has(form.getAttribute("action"));
      for (const field of Drafts.fields(form)) field.disabled = waiting;
    }
    const banner = document.getElementById("outbox");
    const stuck = [...items].filter(([url, item]) => (item.held ? url !== location.pathname : item.trouble));
    const [url, item] = stuck.find(([one]) => location.pathname.startsWith(one)) ?? stuck[0] ?? [];
    if (banner) banner.hidden = !item;
    if (!item) return;
    const say = (selector, text) => {
      const element = banner.querySelector(selector);
      if (element.textContent !== text) element.textContent = text;
    };
    say("strong", `Waiting to be saved: ${item.said}.`);
    say("span", item.held ? "The game has changed: keep it or discard it." : `${item.trouble} This phone keeps trying.`);
    banner.dataset.url = banner.querySelector("a").href = url;
    banner.querySelector("a").hidden = location.pathname === url;
    banner.querySelector("[value=retry]").hidden = Boolean(item.held);
  },

  said(form, button) {
    const taps = Drafts.fields(form).flatMap((field) => {
      if (Drafts.ticks(field)) return field.checked ? `${field.value} ${field.dataset.said}` : [];
      return field.value ? `${field.labels[0].textContent} ${field.value}` : [];
    });
    return button?.dataset.said ?? form.dataset.said ?? (taps.join(", ") || "an empty round");
  },
};

Page.on("submit", "form[data-outbox]", (form, event) => {
  event.preventDefault();
  const url = form.getAttribute("action");
  const button = event.submitter;
  // The board's lives are stale while a round waits, so it takes no second one.
  if (Outbox.items().has(url) && !form.matches("[data-held]")) return Outbox.send(url);
  if (Outbox.sending.has(url)) return;
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  const said = Outbox.said(form, button);
  Outbox.put(url, { body: String(body), said, from: location.pathname, round: !body.has("do") });
  Outbox.send(url, true);
});

Page.on("click", "[data-release]", (link) => Outbox.remove(link.closest("form").getAttribute("action")));

Page.on("click", "#outbox button", (button) => {
  const { url } = button.closest("#outbox").dataset;
  if (button.value === "retry") return Outbox.send(url);
  Outbox.remove(url);
  Outbox.draw();
});

document.addEventListener("shown", ({ detail: cause }) => {
  if (cause === "load") Outbox.retry();
  Outbox.draw();
});
addEventListener("storage", Outbox.draw);
addEventListener("online", Outbox.retry);
setInterval(Outbox.retry, 1500);
