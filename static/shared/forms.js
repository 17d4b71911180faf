// Every form that posts joins the queue, unless it only asks something (data-asks) or has a file.
//
// Its words there are the data-said of its button or itself, in which {name} stands for what is in
// that field. Sent again with changes while it waits, it corrects the first. If some fields make it
// another write altogether, as a payment's payer and payee do, data-about names them. A long job
// gives the milliseconds to wait for its reply in data-patience.
import { Page } from "./page.js";
import { Queue } from "./queue.js";

function wordsOf(form, button, fields, editable) {
  const said = button?.dataset.said ?? form.dataset.said ?? button?.getAttribute("aria-label") ?? button?.innerText ?? document.title;
  return said.replace(/\{(\w+)\}/g, (braced, name) => {
    if (!editable.includes(name)) return braced;
    const field = form.elements[name];
    const given = field.selectedOptions?.[0].text ?? fields.getAll(name).join(", ").trim();
    const { currency } = form.dataset;
    if (!currency || field.inputMode !== "decimal" || !/^\d+([.,]\d\d?)?$/.test(given)) return given || "–";
    return Number(given.replace(",", ".")).toLocaleString(document.documentElement.lang, { style: "currency", currency, currencyDisplay: "narrowSymbol" });
  });
}

Page.on("submit", "form[method=post]:not([data-asks], [enctype])", (form, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  Page.warn("");
  const button = event.submitter;
  const fields = Page.fieldsOf(form, button);
  const url = form.getAttribute("action");
  const editable = [...new Set([...form.querySelectorAll("input:not([type=hidden]), select, textarea")].map(({ name }) => name))];
  const said = wordsOf(form, button, fields, editable);
  const about = form.dataset.about?.split(" ").map((name) => fields.get(name));
  const subject = JSON.stringify([url, about ?? (editable.length ? editable : said)]);
  const at = Number(form.dataset.at) || Date.now();
  const write = { url, body: String(new URLSearchParams(fields)), from: location.href, table: Page.root.dataset.table, said, subject, at, patience: form.dataset.patience };
  form.dataset.write = Queue.add(write, editable.length > 0).id;
  Queue.send();
});
