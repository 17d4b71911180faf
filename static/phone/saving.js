// Gets a file off the phone. A plain link would not: Chromium sends a download past the worker, and
// an iPhone's home-screen app shows an attachment with no way back.

// Chromium shares only a short list of types. Text, CSV and PNG are on it, and JSON is not.
function shareable(file) {
  if (!navigator.userAgentData || /\.(csv|png)$/.test(file.name)) return file;
  return file.name.endsWith(".json") ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : null;
}

export function canShare(file) {
  const offered = shareable(file);
  return Boolean(offered && navigator.canShare?.({ files: [offered] }));
}

export function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
}

// Returns "shared" once an app has taken the file, "downloading" if all that is known is that the
// browser was asked, or null if the person closed the sheet. To be called straight from a tap.
export async function shareOrDownload(file) {
  if (canShare(file)) {
    try {
      await navigator.share({ files: [shareable(file)] });
      return "shared";
    } catch (error) {
      // The second comes from a double tap, while the first tap's sheet is open.
      if (["AbortError", "InvalidStateError"].includes(error.name)) return null;
    }
  }
  download(file);
  return "downloading";
}
