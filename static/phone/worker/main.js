// The service worker: it stands where the server would, for every address under the site's own.
import { causeOf } from "../cause.js";
import { Unreachable } from "../disk.js";
import release from "../release.js";
import rescueFiles from "../rescue-files.js";
import { scope } from "../scope.js";
import * as cache from "./cache.js";
import { cacheReply, cachedReply } from "./cached-replies.js";
import { ask, forgetFailure, wake } from "./engine.js";
import { install, resumeUpdate } from "./install.js";
import { fromRequest, headerOf, toResponse } from "./messages.js";
import { wantsSnapshot } from "./snapshot-faults.js";
import { endStreams, retired, streamOf } from "./streams.js";

// The host's own files, as against the app's pages.
const HOSTED = /^(code\/|pieces\/|pyodide\/|worker\.js$|licenses\.txt$)/;

// Given from this worker's own text. The list of what is in the cache cannot list itself.
const CARRIED = {
  ...rescueFiles,
  [`code/${release.id}/release.js`]: { type: "text/javascript", text: `export default ${JSON.stringify(release)};` },
};

// If the app fails, `rescue` is given the address of the rescue page.
const orRescue = (work, rescue) =>
  work.catch((error) => {
    console.error(error);
    return rescue(`${scope}rescue.html#${encodeURIComponent(causeOf(error))}`, error);
  });

async function fromApp(event) {
  const cached = await cachedReply(event.request).catch(console.warn);
  if (cached) return cached;
  const request = await fromRequest(event.request);
  const reply = await ask(request);
  event.waitUntil(cacheReply(request, reply).catch(console.warn));
  if (!headerOf(reply, "content-type").startsWith("text/event-stream")) return toResponse(reply);
  const headers = reply.headers.filter(([name]) => name !== "Content-Length");
  return toResponse({ ...reply, headers, body: streamOf(request, reply) });
}

async function respond(event, path) {
  const { request } = event;
  if (Object.hasOwn(CARRIED, path)) {
    const { type, text } = CARRIED[path];
    return new Response(text, { headers: { "Content-Type": type } });
  }
  if (HOSTED.test(path)) return (await cache.get(path)) ?? fetch(request);
  if (path === "index.html") return Response.redirect(scope);
  if (request.mode !== "navigate") return orRescue(fromApp(event), () => Response.error());
  forgetFailure();
  return orRescue(fromApp(event), (address) => Response.redirect(address, 303));
}

async function state() {
  const startedFrom = await wake();
  resumeUpdate().catch(() => {});
  // Chromium stops this worker to let a new one in, but starts it again for a request that comes in
  // that moment, and then leaves the new one waiting for five minutes unless it asks once more.
  if (!retired) registration.waiting?.postMessage("take over");
  const snapshotWorker = (await wantsSnapshot()) ? new URL("snapshot-worker.js", import.meta.url).href : null;
  return { release: release.id, born: performance.timeOrigin, startedFrom, snapshotWorker };
}

function takeOver() {
  skipWaiting();
  // The browser waits for the old worker to be idle, which it is not while it has a stream open.
  registration.active?.postMessage("retire");
}

addEventListener("install", (event) => event.waitUntil(install().then(takeOver)));

addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), cache.clearOtherReleases()])));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== scope.origin || !pathname.startsWith(scope.pathname)) return;
  event.respondWith(respond(event, pathname.slice(scope.pathname.length)));
});

addEventListener("message", (event) => {
  if (event.data === "retire") endStreams();
  if (event.data === "take over") takeOver();
  // A page asks for the engine to be woken, and is told how things stand.
  if (event.data !== "wake") return;
  // A disk that is out of reach may soon be back, and the page may have a round waiting for it.
  const failed = (rescue, error) => (error instanceof Unreachable ? {} : { rescue });
  event.waitUntil(orRescue(state(), failed).then((told) => event.ports[0].postMessage(told)));
});
