// A program in a link's fragment: `1.DATA.MACHINE`. docs/playground.md has the format, which must never change.

/** @typedef {{ text: string, machine: string }} Shared */

const VERSION = "1";
const MOST_BYTES = 2 ** 20;
/** Deflate cannot expand this much input to more than a megabyte or so, so a bomb is seen early. */
const SIP = 1024;
const TOO_LARGE = "A link holds a program of at most 1 MB, and this one is larger.";
const DAMAGED = "This link is damaged or cut short. Ask for it again, and copy all of it.";

/** If there can be none, the error's message is for the visitor. @param {Shared} program */
export async function toFragment({ text, machine }) {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}.${machine}`;
}

/**
 * If it holds no program, the error's message is for the visitor.
 * @param {string} fragment
 * @param {string[]} machines
 * @returns {Promise<Shared>}
 */
export async function fromFragment(fragment, machines) {
  // The sentence that a link stood in may have left its full stop or bracket on the end.
  const [, version, data = "", machine = ""] = /^(\d+)\.([\w-]+)\.([a-z\d-]+)[.,;:!?)\]]*$/.exec(fragment) ?? [];
  if (version && version !== VERSION) throw new Error("This link was made by a newer playground than this one.");
  if (!machines.includes(machine)) throw new Error(DAMAGED);
  const text = await inflate(data).catch(() => {
    throw new Error(DAMAGED);
  });
  if (text === undefined) throw new Error(TOO_LARGE);
  return { text, machine };
}

/** Gives undefined as soon as there is too much. @param {string} data */
async function inflate(data) {
  const packed = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  let at = 0;
  const sips = new ReadableStream({
    pull(stream) {
      if (at >= packed.length) return stream.close();
      stream.enqueue(Uint8Array.from(packed.slice(at, at + SIP), (character) => character.charCodeAt(0)));
      at += SIP;
    },
  });
  const reader = sips.pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > MOST_BYTES) return reader.cancel();
    pieces.push(piece.value);
  }
  return new Blob(pieces).text();
}
