// Has the snapshot made while this page is on show. A page that is left first gives up, and the
// next one starts again.

// It takes a second Python, which may be more than this phone allows a page. A try is counted as it
// begins, so that one which kills the page is not repeated for ever.
const MOST_FAILURES = 3;
const FAILURES = `snapshot failures:${document.body.dataset.home}`;

let trying = false;

function failures(script) {
  const noted = JSON.parse(localStorage.getItem(FAILURES));
  return noted?.script === script ? noted.count : 0;
}

const noteFailures = (script, count) => localStorage.setItem(FAILURES, JSON.stringify({ script, count }));

function tryOnce(script) {
  const before = failures(script);
  if (before >= MOST_FAILURES || document.hidden) return;
  noteFailures(script, before + 1);
  const worker = new Worker(script, { type: "module" });
  const ended = new AbortController();
  return new Promise((resolve) => {
    const end = (count) => {
      worker.terminate();
      ended.abort();
      resolve();
      noteFailures(script, count);
    };
    worker.onmessage = () => end(0);
    worker.onerror = () => end(before + 1);
    // A page that is frozen for Back would otherwise hold the lock.
    addEventListener("pagehide", () => end(before), { signal: ended.signal });
    document.addEventListener("visibilitychange", () => end(before), { signal: ended.signal });
  });
}

export async function makeSnapshot(script) {
  if (trying) return;
  trying = true;
  // One tab is enough.
  await navigator.locks.request(script, () => tryOnce(script)).catch(console.warn);
  trying = false;
}
