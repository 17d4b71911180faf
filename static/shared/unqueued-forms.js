// The forms that stay out of the queue, since they only ask something or have a file, and what
// any form does with a fault. A board has none of these.
import { Page } from "./page.js";
import { say } from "./words.js";

// A file is too large to store, but sending one again never imports it twice.
Page.on("submit", "form:is([data-asks], [enctype])", async (form, event) => {
  event.preventDefault();
  if (form.matches(".sending")) return;
  const url = form.getAttribute("action");
  const upload = form.matches("[enctype]");
  const fields = Page.fieldsOf(form, event.submitter);
  Page.warn("");
  form.classList.add("sending");
  const reply = await Page.post(url, upload ? fields : new URLSearchParams(fields), location.href, upload ? 600_000 : 15_000);
  form.classList.remove("sending");
  if (reply.status >= 500) Page.warn(reply.fault);
  else if (reply.status) Page.follow(reply, url);
  else Page.warn(say(reply.tooLarge ? "tooLarge" : upload ? "uploadUnanswered" : "noAnswer"));
});

// The forms that only read, such as the calculator's, are sent by htmx.
const isForm = (ctx) => ctx?.sourceElement?.matches("form");

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => isForm(ctx) && Page.turn++);

document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  const ours = ctx.response.headers.has("Scorekeeper");
  if (!ours) event.preventDefault();
  if (isForm(ctx)) Page.warn(ours ? "" : say("noAnswer"));
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => isForm(ctx) && Page.warn(say("noAnswer")));

document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  if (isForm(ctx) && ctx.response.status >= 500) Page.warn(Page.read(ctx.text).fault);
});

// A server that refuses an upload part-way can look like one that is out of reach.
Page.on("change", "input[type=file]", (input) => {
  input.setCustomValidity(input.files[0]?.size > input.dataset.most ? input.dataset.tooLarge : "");
  input.reportValidity();
});

document.addEventListener("shown", ({ detail: cause }) => {
  if (cause !== "form") return;
  document.querySelector("[aria-invalid]")?.focus();
  document.getElementById("fault")?.scrollIntoView({ block: "center" });
  if (document.getElementById("confirm")) scrollTo(0, 0);
});
