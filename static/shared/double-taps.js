// A second tap neither repeats the first nor lands on whatever the first has put under the finger.
// It goes by time and place, since iOS never counts a click as the second.
const PATIENCE = 600;
const REACH = 30;
// Keys of a pad are meant to be tapped in quick runs, and never leave their screen.
const KEYS = "[data-card], [data-erase], [data-total], .face, input, select, label";
const CONTROLS = "a, button, summary, input, select, label";

// Until this page changes under the finger, only the control itself is shut.
let tapped = null;
// Stands in for sessionStorage, which carries a tap over to the next page, where that is refused.
let unstored = null;

function lastTap() {
  try {
    return unstored ?? JSON.parse(sessionStorage.getItem("tap"));
  } catch {}
}

function storeTap(tap) {
  try {
    sessionStorage.setItem("tap", JSON.stringify(tap));
  } catch {
    unstored = tap;
  }
}

export function holdTaps({ x, y }, control = null) {
  tapped = control;
  storeTap({ x, y, at: Date.now() });
}

export function placeOf(event, control) {
  if (event.clientX || event.clientY) return { x: event.clientX, y: event.clientY };
  // From a keyboard or a screen reader.
  const box = control.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

document.addEventListener("click", (event) => {
  const control = event.target.closest?.(CONTROLS);
  if (!control || !event.isTrusted) return;
  const place = placeOf(event, control);
  const last = lastTap();
  const soon = last && Math.abs(Date.now() - last.at) < PATIENCE;
  const near = soon && Math.hypot(place.x - last.x, place.y - last.y) < REACH;
  if (soon && (tapped ? control === tapped : near)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (control.matches(KEYS)) storeTap(null);
  else holdTaps(place, control);
}, true);

for (const change of ["shown", "shifted"]) document.addEventListener(change, () => (tapped = null));
