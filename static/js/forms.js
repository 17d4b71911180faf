// Manners for ordinary forms: no double taps, no silent failures, and faults brought into view.
{
  const trouble = (text) => {
    const banner = document.getElementById("trouble");
    banner.textContent = text;
    banner.hidden = !text;
  };
  const matters = (ctx) => ctx?.sourceElement?.matches("form");

  // The first tap's reply can put another button under the finger before the second tap lands.
  let lastTapSent = false;
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && lastTapSent) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const button = event.target.closest("button");
    lastTapSent = button?.type === "submit" && !["up", "remove", "add"].includes(button.name);
  }, true);

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (!matters(ctx)) return;
    Page.turn++;
    trouble("");
  });
  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!matters(ctx)) return;
    const outcome = ctx.request.method === "POST" ? "Not saved" : "No answer";
    trouble(`${outcome}: Scorekeeper is out of reach. Check the wifi and try again.`);
  });
  document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
    if (matters(ctx) && ctx.response.status >= 500) {
      trouble(Page.faultIn(ctx.text) ?? "Not saved: Scorekeeper is not answering. Try again.");
    }
  });

  document.addEventListener("shown", ({ detail: cause }) => {
    if (cause !== "form") return;
    document.querySelector("[aria-invalid]")?.focus();
    document.getElementById("fault")?.scrollIntoView({ block: "center" });
    if (document.getElementById("confirm")) scrollTo(0, 0);
  });

  Page.on("change", "[data-submits]", (element) => (element.form ?? element).requestSubmit());
}
