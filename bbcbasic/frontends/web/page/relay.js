// A service worker, for browsers without JSPI. It answers the blocked worker with the page's events.
// Its scope is this folder, which holds no page, and it stores nothing.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// A worker that is loaded by its address does not inherit the page's policy.
const POLICY = "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; connect-src 'self'";

/** @param {URLSearchParams} query @returns {Promise<Response>} */
function askPage(query) {
  const channel = new BroadcastChannel(query.get("channel") ?? "");
  channel.postMessage(Number(query.get("ms")));
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => {
      channel.close();
      resolve(new Response(data));
    };
  });
}

/** @param {Request} request */
async function withPolicy(request) {
  const headers = { "Content-Type": "text/javascript", "Content-Security-Policy": POLICY };
  return new Response((await fetch(request.url)).body, { headers });
}

service.addEventListener("install", () => service.skipWaiting());
service.addEventListener("fetch", (event) => {
  const { pathname, searchParams } = new URL(event.request.url);
  if (pathname.endsWith("/events")) event.respondWith(askPage(searchParams));
  if (pathname.endsWith("/worker.js")) event.respondWith(withPolicy(event.request));
});
