// Pages come from the network whenever there is one. The cache only opens the last game offline,
// and replaces the browser's error page.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PAGE_CACHE = "last-game";
const PAGE_KEY = "last-game";
const FALLBACK_CACHE = "no-signal";
const FALLBACK_URL = "/no-signal/";
const FILE_CACHE = "files";
const NAVIGATION_TIMEOUT_MS = 4000;
const BAD_GATEWAY = 502;

/**
 * Caches a game's page and the static files that it needs, in place of the previous game's.
 * @param {{page: string, files: string[]}} game
 */
async function cacheGame({ page, files }) {
  const response = await fetch(page);
  if (response.status === 404) await removeGame(response.url);
  if (!response.ok) return;
  await (await caches.open(FALLBACK_CACHE)).add(FALLBACK_URL);
  const fileCache = await caches.open(FILE_CACHE);
  const currentUrls = files.map((file) => new URL(file, worker.location.href).href);
  await fileCache.addAll([...new Set(currentUrls)]); // addAll rejects duplicates
  await (await caches.open(PAGE_CACHE)).put(PAGE_KEY, response);
  for (const request of await fileCache.keys()) {
    if (!currentUrls.includes(request.url)) await fileCache.delete(request);
  }
}

/** @param {string} url That of a game that no longer exists, or whose link has been replaced. */
async function removeGame(url) {
  if ((await caches.match(PAGE_KEY, { ignoreVary: true }))?.url === url) await caches.delete(PAGE_CACHE);
}

/** @param {Request} request It has no timeout, because a page such as an import's may take long. */
async function fetchOrFallBack(request) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(FALLBACK_URL, { ignoreVary: true })) ?? Response.error();
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response | undefined>} undefined after a network error or the timeout
 */
function fetchWithTimeout(request) {
  return new Promise((resolve) => {
    setTimeout(resolve, NAVIGATION_TIMEOUT_MS);
    fetch(request).then(resolve, () => resolve(undefined));
  });
}

/** @param {Request} request */
async function fetchPage(request) {
  const cachedPage = await caches.match(PAGE_KEY, { ignoreVary: true });
  const { origin, pathname } = new URL(request.url);
  // The URLs of Home, the group and the invitation are all prefixes of the game's URL.
  if (!cachedPage?.url.startsWith(origin + pathname)) return fetchOrFallBack(request);
  const response = await fetchWithTimeout(request);
  if (!response || response.status >= BAD_GATEWAY) return cachedPage;
  if (response.status === 404) await removeGame(response.url);
  return response;
}

/** @param {Request} request */
async function fetchStaticFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// After a network error the previous game stays cached, and the page posts again later.
worker.addEventListener("message", (event) => event.waitUntil(cacheGame(event.data).catch(() => {})));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchPage(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) event.respondWith(fetchStaticFile(request));
});
