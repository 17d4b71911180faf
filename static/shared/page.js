// What the other scripts share: fetching a page, showing it, and saying how things stand.
// Each of them redraws itself on the "shown" event, which follows every load and swap.
import htmx from "../vendor/htmx-4.0.1.esm.min.js";
import { say } from "./words.js";

export const Page = {
  // Rises with every save, so that a poll sent before it cannot bring back an older board.
  turn: 0,
  // "unreachable" or empty. What the queue has to say of this page's writes comes first.
  status: "",
  queueStatus: "",
  leaving: false,

  get root() {
    return document.getElementById("page");
  },

  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });
  },

  async fetch(url, options, patience) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), patience);
    try {
      const headers = { "HX-Request": "true", ...options.headers };
      const reply = await fetch(url, { ...options, headers, signal: stop.signal });
      // A wifi sign-in page also answers 200.
      if (reply.headers.has("Scorekeeper")) {
        return { status: reply.status, headers: reply.headers, html: await reply.text() };
      }
      // A proxy's own limit.
      if (reply.status === 413) return { status: 0, tooLarge: true };
    } catch {
    } finally {
      clearTimeout(timer);
    }
    return { status: 0, headers: new Headers(), html: "" };
  },

  fieldsOf(form, button) {
    const fields = new FormData(form);
    if (button?.name) fields.append(button.name, button.value);
    return fields;
  },

  async post(url, body, from, patience) {
    Page.turn++;
    const reply = await Page.fetch(url, { method: "POST", body, headers: { "HX-Current-URL": from } }, patience);
    Page.turn++;
    return { ...reply, ...Page.read(reply.html) };
  },

  read(html) {
    const parsed = new DOMParser().parseFromString(html, "text/html");
    return { page: parsed.getElementById("page"), fault: parsed.getElementById("fault")?.textContent };
  },

  // Shows the reply to a form that was posted to `url`, or goes where it leads.
  follow({ headers, html, page }, url) {
    const onward = headers.get("HX-Redirect");
    const board = page?.matches(".board");
    if (onward) {
      document.dispatchEvent(new Event("sent-on"));
      return Page.leave(onward);
    }
    // A board needs its own scripts.
    if (board && !Page.root.matches(".board")) return Page.leave(url, "replace");
    return Page.show(html, board || page?.matches(".showdown") ? "save" : "form");
  },

  leave(url, how = "assign") {
    Page.leaving = true;
    location[how](url);
    // In case the way there is cut off, and this page stays.
    setTimeout(() => (Page.leaving = false), 3000);
  },

  // `cause` is "poll", "save" or "form".
  show(html, cause) {
    document.dispatchEvent(new CustomEvent("showing", { detail: cause }));
    const target = Page.root;
    return htmx.swap({ text: html, target, sourceElement: target, swap: cause === "form" ? "outerHTML" : "outerMorph", cause });
  },

  shown: (cause) => document.dispatchEvent(new CustomEvent("shown", { detail: cause })),

  setStatus(reach) {
    Page.status = reach;
    const status = Page.queueStatus || reach;
    const element = document.getElementById("status");
    if (!element) return;
    const text = status ? say(status) : element.dataset.fine;
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("trouble", Boolean(status) && status !== "saving");
  },

  warn(text) {
    const banner = document.getElementById("trouble");
    if (banner.textContent !== text) banner.textContent = text;
    banner.hidden = !text;
  },

  announce(text) {
    const announcer = document.getElementById("announcer");
    if (announcer.textContent !== text) announcer.textContent = text;
  },
};

document.documentElement.classList.add("scripted");

let unfolded = [];
let focused = null;

document.addEventListener("DOMContentLoaded", () => Page.shown("load"));
document.addEventListener("htmx:before:swap", () => {
  focused = document.activeElement;
  unfolded = [...document.querySelectorAll("details[open][id]")].map((details) => details.id);
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (!ctx.sourceElement.matches("[data-preview]")) {
    Page.shown(ctx.cause ?? "form");
    Page.setStatus(Page.status);
    // Whoever uses a keyboard must not be sent back to the top when their button goes.
    const lost = document.activeElement === document.body || document.activeElement.disabled;
    if (lost && focused !== document.body) {
      const landing = document.getElementById("said") ?? document.querySelector("h1");
      landing.tabIndex = landing.id ? 0 : -1;
      landing.focus({ preventScroll: true });
    }
  }
  const news = [...document.querySelectorAll("[data-announce]:not([hidden])")];
  Page.announce(news.map((element) => element.innerText).join(" "));
});
