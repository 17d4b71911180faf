// Carries messages between the app on this phone, which has no network, and its tables' servers.
// It decides nothing: the app says what to send, and is handed whatever comes back.
const EVERY = 1_000;
const ALL_EVERY = 20_000;
// A large table takes more, and goes on after a pause.
const MOST_TRIPS = 6;
// For an answer; and for a pub's wifi, how many bytes a millisecond it is given credit for.
const PATIENCE = 30_000;
const SLOWEST = 10;
const A_TAP_TAKES = 10_000;
const { errands: ERRANDS } = document.getElementById("courier").dataset;

let askedAll = -Infinity;
let travelling = false;
let again = false;
let tappedAt = -Infinity;

async function carry({ url, health, headers, body, answer_to }) {
  const options = { credentials: "omit", signal: AbortSignal.timeout(PATIENCE + body.length / SLOWEST) };
  let status = 0;
  let answer = "";
  try {
    const reply = await fetch(url, { ...options, method: "POST", headers, body, redirect: "error" });
    [answer, status] = [await reply.text(), reply.status];
  } catch {
    // A browser withholds another version's answer just as it does a failure. A second try tells.
    const reached = await fetch(health, { ...options, mode: "no-cors" }).then(Boolean, () => false);
    const empty = { ...options, method: "POST", body: "" };
    status = reached && (await fetch(url, empty).then(() => 0, () => 1));
  }
  const taken = await fetch(`${answer_to}&status=${Number(status)}`, { method: "POST", body: answer });
  if (!taken.ok) throw new Error(`The answer was not stored: ${taken.status}`);
}

// Keeps what the page says of its server true.
function draw({ status, state }) {
  // A page that is all about that is loaded again, unless that would wipe typing or cut off a tap.
  const drawn = document.querySelector("[data-sync-state]")?.dataset.syncState;
  const busy = document.activeElement.matches("input") || performance.now() - tappedAt < A_TAP_TAKES;
  if (drawn && drawn !== state && !busy) return location.reload();
  const shown = document.getElementById("sync");
  const fresh = new DOMParser().parseFromString(status, "text/html").getElementById("sync");
  if (shown && fresh && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
}

async function travel() {
  let which = performance.now() - askedAll > ALL_EVERY ? "all" : "shown";
  if (which === "all") askedAll = performance.now();
  for (let trip = 0; trip < MOST_TRIPS; trip++, which = "more") {
    const news = await (await fetch(`${ERRANDS}?which=${which}`)).json();
    draw(news);
    if (!news.errands.length) return;
    await Promise.all(news.errands.map(carry));
  }
}

async function go() {
  again = true;
  if (travelling) return;
  travelling = true;
  while (again) {
    again = false;
    // The next second tries again.
    await travel().catch(() => {});
  }
  travelling = false;
}

function wake() {
  askedAll = -Infinity;
  if (!document.hidden) go();
}

document.addEventListener("shown", ({ detail: cause }) => ["load", "poll"].includes(cause) || go());
document.addEventListener("click", ({ target }) => target.closest("a, button") && (tappedAt = performance.now()));
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
setInterval(() => document.hidden || travelling || go(), EVERY);
go();
