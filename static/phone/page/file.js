// The page that stands in for a download: see templates/phone/file.html.
import { canShare, download, shareOrDownload } from "../saving.js";
import { noteSaved } from "./backup.js";

// As an ordinary link it reaches the worker, and so that page.
document.addEventListener("click", ({ target }) => target.closest?.("a[download]")?.removeAttribute("download"), true);

async function offer(page) {
  const element = (name) => page.querySelector(`[data-file="${name}"]`);
  // Fetched before the tap, because the share sheet opens only in a tap's first moment.
  const reply = await fetch(location.href).catch(() => null);
  if (!reply?.ok) return void (element("failed").hidden = false);
  const file = new File([await reply.arrayBuffer()], page.dataset.name, { type: page.dataset.type });
  const tell = (outcome) => {
    if (!outcome) return;
    for (const notice of ["shared", "downloading", "found"]) element(notice).hidden = notice !== outcome;
    // A browser never says what became of a download, and a window inside another app drops it.
    if (outcome !== "downloading") noteSaved(location.pathname, page.dataset.holds);
  };
  element("share").onclick = async () => tell(await shareOrDownload(file));
  element("download").onclick = () => {
    download(file);
    tell("downloading");
  };
  element("confirm")?.addEventListener("click", () => tell("found"));
  element("share").hidden = !canShare(file);
  element("download").classList.toggle("main", !canShare(file));
  element("share").disabled = element("download").disabled = false;
}

const page = document.getElementById("file");
if (page) offer(page);
