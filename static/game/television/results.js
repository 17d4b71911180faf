// A result leaves a television after some minutes. No change to the table tells of that, so the
// page forgets which revision it shows, and live.js fetches it afresh.
import { Page } from "../../shared/page.js";

setInterval(() => {
  if (document.querySelector(".boards .victory")) Page.root.dataset.revision = "0";
}, 30_000);
