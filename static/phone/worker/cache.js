// The app's own files on the phone. All of them can be fetched or made again, unlike disk.js's.
import release from "../release.js";
import { scope, storageName } from "../scope.js";

const open = () => caches.open(storageName);
const address = (path) => new URL(path, scope).href;

export const get = async (path) => (await open()).match(address(path), { ignoreVary: true });

export const has = async (path) => (await (await open()).keys(address(path), { ignoreVary: true })).length > 0;

export const put = async (path, response) => (await open()).put(address(path), response);

export const remove = async (path) => (await open()).delete(address(path), { ignoreVary: true });

// The path for something that this release makes on the phone.
export const ofRelease = (name) => `made/${release.id}/${name}`;

export async function clearOtherReleases() {
  const wanted = new Set([...release.code, ...Object.values(release.packs)].map(({ path }) => address(path)));
  for (const { url } of await (await open()).keys()) {
    if (!wanted.has(url) && !url.startsWith(address(ofRelease("")))) await remove(url);
  }
}
