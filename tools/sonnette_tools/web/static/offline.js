// The service worker. The network comes first, so that a new edition shows at the next visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites on this host share its caches.
const OURS = `sonnette ${worker.registration.scope} `;
const CACHE = `${OURS}{{edition}}`;
const FILES = ["./", ..."{{files}}".split(" ")];
const PATIENCE_MS = 3000;

async function copyEverything() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOldCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {Request} request */
async function answer(request) {
  const copy = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  if (!copy) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.ok ? response : copy),
    () => copy,
  );
  return Promise.race([fresh, new Promise((done) => setTimeout(done, PATIENCE_MS, copy))]);
}

worker.addEventListener("install", (event) => event.waitUntil(copyEverything()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
