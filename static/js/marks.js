// The Knock, Lost and 31 buttons. They only collect taps: the server scores them.
{
  const RESULTS = ["lowest", "highest", "blitz", "fire"];
  const previewer = () => document.querySelector("[data-preview]");
  const preview = (form) => {
    // Emptied at once, so that Save never promises what the taps no longer say.
    previewer()?.replaceChildren();
    form.dispatchEvent(new Event("preview"));
  };

  // Captured, so that the rivals are unticked before the draft is saved.
  document.addEventListener("input", ({ target }) => {
    const form = target.closest("form[data-marks]");
    if (!form) return;
    if (target.type === "checkbox" && target.checked) {
      const rival = (other) =>
        target.name === "knocker"
          ? other.name === "knocker"
          : RESULTS.includes(target.name) && RESULTS.includes(other.name) && other.value === target.value;
      for (const other of form.querySelectorAll(":checked")) {
        if (other !== target && rival(other)) other.checked = false;
      }
    }
    document.getElementById("overtaken")?.setAttribute("hidden", "");
    preview(form);
  }, true);

  document.addEventListener("showing", () => previewer()?.dispatchEvent(new Event("htmx:abort")));

  document.addEventListener("shown", () => {
    const form = document.querySelector("form[data-marks]");
    if (!form) return;
    for (const away of form.querySelectorAll(".seat [name=away]:checked")) {
      for (const mark of away.closest(".seat").querySelectorAll(".marks input")) mark.checked = false;
    }
    const entered = !form.matches("[data-draft]") || Drafts.pairs(form).some(([, value]) => value);
    // After htmx has had its turn at a page that has just loaded.
    if (entered) setTimeout(() => preview(form));
  });

  Page.on("click", "a[data-carry]", (link) => {
    const query = new URLSearchParams({ round: new URLSearchParams(link.search).get("round") });
    for (const [name, value] of Drafts.pairs(link.closest("form"))) {
      if (name === "knocker" || name === "away") query.append(name, value);
    }
    link.search = query;
  });
}
