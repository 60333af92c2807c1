// Fetching files, with progress, and checking each against its hash.

/**
 * @typedef {object} Source
 * @property {string} url
 * @property {string} integrity
 * @property {number} size
 * @property {boolean} [gzip] It is stored compressed, since not every host would compress it.
 */

const GZIP = "application/gzip";

/**
 * @param {Source} source
 * @param {(bytes: number) => void} [onBytes] Told the size of each piece that comes.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Blob>}
 */
export async function download({ url, integrity, gzip }, onBytes = () => {}, signal = undefined) {
  const { host, pathname } = new URL(url, document.baseURI);
  const name = pathname.split("/").pop();
  const counter = new TransformStream({
    transform(piece, stream) {
      onBytes(piece.length);
      stream.enqueue(piece);
    },
  });
  let blob;
  try {
    const response = await fetch(url, { credentials: "same-origin", referrerPolicy: "no-referrer", signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    blob = await new Response(response.body?.pipeThrough(counter)).blob();
  } catch (cause) {
    throw new Error(`${name} could not be fetched from ${host}. Check the connection, and try again.`, { cause });
  }
  // A checked fetch gives no progress, and crypto.subtle is only for https. So the copy is fetched, checked.
  const copy = URL.createObjectURL(blob);
  try {
    await fetch(copy, { integrity });
  } catch (cause) {
    throw new Error(`${name} from ${host} is not the file that was published, so it was not run.`, { cause });
  } finally {
    URL.revokeObjectURL(copy);
  }
  return blob.slice(0, blob.size, gzip ? GZIP : "");
}

/** The contents of what `download` gave. @param {Blob} blob @param {string} type */
export function opened(blob, type = "") {
  const body = blob.type === GZIP ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
  return new Response(body, { headers: { "Content-Type": type } });
}
