// One tap turns a ranking into a picture, for the share sheet or as a file.
import { canShare, download, shareOrDownload } from "../phone/saving.js";
import { Page } from "../shared/page.js";
import { drawCard } from "./card.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Not toBlob, which answers later: the share sheet opens only in a tap's first moment.
function asFile(canvas, name) {
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (byte) => byte.charCodeAt(0));
  return new File([bytes], `${name.replace(/[\\/:*?"<>|,.·\s]+/g, "-").replace(/^-/, "")}.png`, { type: "image/png" });
}

function show(file, alt, { hint, close }) {
  const dialog = element("dialog", { className: "picture" });
  const image = element("img", { src: URL.createObjectURL(file), alt });
  dialog.setAttribute("aria-label", file.name);
  dialog.append(image, element("p", { className: "hint", textContent: hint }));
  dialog.append(element("button", { textContent: close, onclick: () => dialog.close() }));
  dialog.onclose = () => {
    URL.revokeObjectURL(image.src);
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();
}

Page.on("click", "[data-picture]", ({ dataset }) => {
  const card = JSON.parse(dataset.picture);
  const file = asFile(drawCard(card), `${card.title} ${card.subtitle}`);
  if (canShare(file)) return shareOrDownload(file);
  // Plain http has no share sheet, but holding a picture brings one up. An iPhone's home-screen
  // app would show a download with no way back.
  if (!navigator.standalone) download(file);
  show(file, card.rows.map((row) => `${row.place}. ${row.name} ${row.figure}`.trim()).join(", "), dataset);
});
