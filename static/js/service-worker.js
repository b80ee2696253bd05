// Keeps the pages that the server lists, and shows them when the network fails or is too slow.

const CACHE = "weekplate";
const INDEX = "/offline/pages/";
const NO_SIGNAL = "/offline/";
const PATIENCE_MS = 4000;
// The header keeps messages, which are meant for one page view, out of the copies.
const FOR_KEEPING = { headers: { "Weekplate-Keep": "1" }, redirect: "manual", cache: "no-store" };

const kept = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });
const keptIndex = async () => (await kept(INDEX))?.json();
const pathOf = (url) => url.pathname + url.search;
let keeping = Promise.resolve();

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  keeping = keeping.then(() => keepPages(event.data.account)).catch(() => {});
  event.waitUntil(keeping);
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (url.origin !== location.origin) return;
  if (request.method !== "GET") {
    if (url.pathname.endsWith("/logout/")) event.waitUntil(caches.delete(CACHE));
  } else if (url.pathname.startsWith("/static/")) {
    event.respondWith(kept(pathOf(url)).then((copy) => copy ?? fetch(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(navigate(request, pathOf(url)));
  } else if (request.headers.has("Weekplate-Keep")) {
    event.respondWith(fetchAndKeep(request));
  }
});

async function navigate(request, path) {
  const answer = fetch(request).catch(() => null);
  const copy = await copyOf(path).catch(() => null);
  if (!copy) return (await answer) ?? (await kept(NO_SIGNAL)) ?? Response.error();
  const response = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return response && response.status < 502 ? response : copy;
}

async function copyOf(path) {
  const index = await keptIndex();
  if (!index) return null;
  // Yesterday's home page would name the wrong dinner, so the whole week stands in for it.
  const today = new Date().toLocaleDateString("sv", { timeZone: index.timeZone });
  const alias = index.aliases[path === "/" && today !== index.today ? "/week/" : path];
  if (alias) return (await kept(alias)) && Response.redirect(alias);
  return kept(path);
}

// An open list looks for changes by itself, and each answer becomes its copy.
async function fetchAndKeep(request) {
  const cache = (await kept(request.url)) && (await caches.open(CACHE));
  const response = await fetch(request);
  if (cache && response.status === 200 && !response.redirected) await cache.put(request.url, response.clone());
  return response;
}

async function keepPages(account) {
  if (String((await keptIndex())?.account ?? account) !== account) await caches.delete(CACHE);
  // Opened once and first: if someone signs out meanwhile, the rest goes into the deleted cache.
  const cache = await caches.open(CACHE);
  const answer = await fetch(INDEX, FOR_KEEPING);
  if (answer.type === "opaqueredirect") return caches.delete(CACHE);
  const index = await answer.json();
  const etags = (await keptIndex())?.pages ?? {};
  const wanted = index.pages;
  const record = () => cache.put(INDEX, new Response(JSON.stringify({ ...index, pages: etags })));
  for (const path of Object.keys(etags).filter((path) => !(path in wanted))) {
    delete etags[path];
    await cache.delete(path);
  }
  await record();
  for (const path of Object.keys(wanted).filter((path) => wanted[path] !== etags[path])) {
    if (await keepPage(cache, path)) etags[path] = wanted[path];
    await record();
  }
}

async function keepPage(cache, path) {
  const response = await fetch(path, FOR_KEEPING);
  if (response.status !== 200) return false;
  const html = await response.clone().text();
  for (const asset of new Set([...html.matchAll(/="(\/static\/[^"#]+)/g)].map(([, path]) => path))) {
    if (await cache.match(asset, { ignoreVary: true })) continue;
    // An asset's address changes with its content, so any other copy of it is outdated.
    await cache.delete(asset, { ignoreSearch: true, ignoreVary: true });
    await cache.add(asset).catch(() => {});
  }
  await cache.put(path, response);
  return true;
}
