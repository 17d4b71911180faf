// A browser stops an idle worker after half a minute. This wakes it as soon as the page can be seen,
// so that the first tap does not wait, and keeps it awake until the page is hidden.
import { makeSnapshot } from "./snapshot.js";

const HEARTBEAT = 15_000;

function heard({ data: { rescue, snapshotWorker } }) {
  if (rescue) location.assign(rescue);
  else if (snapshotWorker) makeSnapshot(snapshotWorker);
}

function wake() {
  if (document.hidden) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = heard;
  navigator.serviceWorker?.controller?.postMessage("wake", [port2]);
}

// Not before the page has loaded, since starting Python holds up its styles and scripts.
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
// A new release starts cold, and has its snapshot still to make.
navigator.serviceWorker?.addEventListener("controllerchange", wake);
setInterval(wake, HEARTBEAT);
