// The service worker: what has been loaded once loads again with no network. The build puts FILES above this.
(() => {
  /** @type {any} */
  const worker = self;
  const site = new URL(worker.registration.scope).pathname;
  const name = `playkit ${site} ${worker.FILES}`;

  /** @param {Request} request */
  async function answer(request) {
    const cache = await caches.open(name);
    const url = new URL(request.url);
    const key = url.origin + url.pathname.replace(/\/$/, "/index.html");
    // Some hosts drop .html from an address.
    const kept = (await cache.match(key)) ?? (await cache.match(`${key}.html`));
    // The files' folder is named after what it holds. A page may have been published again.
    const isFile = url.pathname.startsWith(`${site}${worker.FILES}/`);
    if (kept && isFile) return kept;
    try {
      const fresh = await fetch(request);
      if (isFile && fresh.status === 200) cache.put(key, fresh.clone()).catch(() => {});
      return fresh;
    } catch {
      // A host may have redirected the page, and a browser refuses to navigate to such an answer.
      return kept ? new Response(kept.body, { headers: kept.headers }) : Response.error();
    }
  }

  async function dropOlderSites() {
    const older = (await caches.keys()).filter((each) => each.startsWith(`playkit ${site} `) && each !== name);
    await Promise.all([worker.clients.claim(), ...older.map((each) => caches.delete(each))]);
  }

  worker.addEventListener("install", () => worker.skipWaiting());
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOlderSites()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { request } = event;
    if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) event.respondWith(answer(request));
  });
})();
