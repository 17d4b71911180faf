// Replies that can be given while the engine sleeps: styles and scripts, the first screen, and the
// last page shown. A page is only given if nothing has been stored since, so it is never out of date.
import * as disk from "../disk.js";
import { scope } from "../scope.js";
import { ask, isAwake } from "./engine.js";
import { acceptLanguage, headerOf, toResponse } from "./messages.js";
import * as cache from "./cache.js";

// After a night's gap, a page's "Tonight" is no longer true.
const LONGEST = 6 * 60 * 60 * 1000;
// Leaves the engine to the taps that follow a save.
const PAUSE = 700;
const FIRST = cache.ofRelease("first-screen");
const LAST = cache.ofRelease("last-page");

const assetPath = (url) => cache.ofRelease(`assets/${url.slice(scope.href.length)}`);
const conditions = (url, stamp) => [url, stamp, acceptLanguage()].join(" ");

// The stamp of the last reply, and the renewal that is waiting its turn.
let seen;
let renewal;

export async function cachedReply({ method, mode, url }) {
  if (method !== "GET") return;
  if (mode !== "navigate") return cache.get(assetPath(url));
  if (isAwake()) return;
  const page = await cache.get(url === scope.href ? FIRST : LAST);
  if (page?.headers.get("Cached-For") !== conditions(url, disk.stamp(await disk.inUse()))) return;
  if (url === scope.href || Date.now() - page.headers.get("Cached-At") < LONGEST) return page;
}

async function cachePage({ url }, reply) {
  const path = url === scope.href ? FIRST : LAST;
  if (reply.status !== 200 || !headerOf(reply, "content-type").startsWith("text/html")) return;
  const facts = [["Cached-Url", url], ["Cached-For", conditions(url, reply.stamp)], ["Cached-At", Date.now()]];
  await cache.put(path, toResponse({ ...reply, headers: [...reply.headers, ...facts] }));
}

// A save is answered with part of a page, so the whole ones are drawn again.
async function renewPages() {
  const mine = (renewal = Symbol());
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  for (const path of [LAST, FIRST]) {
    const page = await cache.get(path);
    if (renewal !== mine || !isAwake()) return;
    const url = page?.headers.get("Cached-Url");
    if (!url || page.headers.get("Cached-For") === conditions(url, seen)) continue;
    const headers = { "accept-language": acceptLanguage(), "sec-fetch-mode": "navigate" };
    const request = { method: "GET", url, scope: scope.href, headers, body: new Uint8Array() };
    const reply = await ask(request);
    await (reply.status === 200 ? cachePage(request, reply) : cache.remove(path));
  }
}

export async function cacheReply(request, reply) {
  const changed = reply.stamp !== seen;
  seen = reply.stamp;
  if (request.method === "GET" && request.headers["sec-fetch-mode"] === "navigate") {
    await cachePage(request, reply);
  } else if (request.method === "GET" && reply.status === 200 && headerOf(reply, "cache-control").includes("public")) {
    await cache.put(assetPath(request.url), toResponse(reply));
  }
  if (changed) await renewPages();
}
