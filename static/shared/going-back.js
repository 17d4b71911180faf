// Back must never bring up a page as it was: its forms are spent, and its scores are old.
import { Page } from "./page.js";

function renewTokens() {
  for (const field of document.querySelectorAll("form:not(#late-round) [name=token]")) {
    field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
}

async function reloadOnceInReach() {
  // A reload out of reach would leave the browser's error page in place of the board.
  if ((await Page.fetch(location.href, { method: "HEAD" }, 4000)).status) return location.reload();
  Page.root.inert = false;
  Page.setStatus("unreachable");
}

addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") renewTokens();
  if (!persisted) return;
  Page.root.inert = true;
  Page.leaving = false;
  for (const busy of document.querySelectorAll(".htmx-request, .sending")) busy.classList.remove("htmx-request", "sending");
  Page.shown("load");
  reloadOnceInReach();
});
