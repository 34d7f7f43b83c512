// The service worker. publish.py puts FILES above this: those to keep ahead, and those that are kept
// only once they have been needed.

const CACHE = `chalkboard ${new URL(".", location).pathname}`;
const urlOf = (path) => new URL(path, location).href;
const PAGE = urlOf("index.html");
const [AHEAD, LATER] = [FILES.ahead, FILES.later].map((paths) => new Set(paths.map(urlOf)));

async function keepAhead() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  await cache.addAll([...AHEAD].filter((url) => !kept.has(url)));
  // The page comes last, so that what is kept is always one whole site.
  await cache.add(new Request(PAGE, { cache: "no-cache" }));
  await skipWaiting();
}

async function dropTheOld() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys())
    if (!AHEAD.has(url) && !LATER.has(url)) await cache.delete(url);
  await clients.claim();
}

// The page and the labs keep their names when they change, so for them the network comes first.
async function respond(request, url) {
  const cache = await caches.open(CACHE);
  if (AHEAD.has(url)) return (await cache.match(url)) ?? fetch(request);
  try {
    const response = await fetch(request);
    if (response.ok && url !== PAGE && !url.endsWith(".bin")) cache.put(url, response.clone());
    return response;
  } catch {
    const kept = await cache.match(url);
    // A host may have redirected index.html, and a browser shows no redirected answer.
    return kept ? new Response(kept.body, kept) : Response.error();
  }
}

addEventListener("install", (event) => event.waitUntil(keepAhead()));
addEventListener("activate", (event) => event.waitUntil(dropTheOld()));
addEventListener("fetch", (event) => {
  const [asked] = event.request.url.split(/[?#]/);
  const url = asked === urlOf(".") ? PAGE : asked;
  if (AHEAD.has(url) || LATER.has(url)) event.respondWith(respond(event.request, url));
});
