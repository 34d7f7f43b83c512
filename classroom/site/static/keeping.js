// Fetches one of the site's packed files, and keeps it where offline.js will find it.

const CACHE = `chalkboard ${new URL("../..", import.meta.url).pathname}`;

export async function unpacked(url, counted = () => {}) {
  // A page that is not secure has no cache, and a frame on another site may be refused it.
  const cache = await globalThis.caches?.open(CACHE).catch(() => null);
  const kept = await cache?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const copy = !kept && response.clone();
  const counting = new TransformStream({
    transform(piece, next) {
      counted(piece.length);
      next.enqueue(piece);
    },
  });
  const stream = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  const whole = await new Response(stream).blob();
  if (copy) await cache?.put(url, copy).catch(() => {}); // the disk may be full
  return whole;
}
