/**
 * The files in a zip that has been checked, less numpy's tests. Python's own way takes a fifth of the start.
 * @param {ArrayBuffer} zip
 * @returns {AsyncGenerator<[string, Uint8Array]>}
 */
export async function* unzipped(zip) {
  const view = new DataView(zip);
  const short = (/** @type {number} */ at) => view.getUint16(at, true);
  const long = (/** @type {number} */ at) => view.getUint32(at, true);
  // The last 22 bytes lead to the directory. Each of its entries leads to a header, which the file follows.
  for (
    let at = long(zip.byteLength - 6);
    long(at) === 0x02014b50;
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32)
  ) {
    const name = new TextDecoder().decode(new Uint8Array(zip, at + 46, short(at + 28)));
    if (/\/$|\/tests\/|\.pyi$/.test(name)) continue;
    const header = long(at + 42);
    const data = new Uint8Array(zip, header + 30 + short(header + 26) + short(header + 28), long(at + 20));
    if (short(at + 10) === 0) yield [name, data];
    else {
      const inflated = new Response(data).body?.pipeThrough(new DecompressionStream("deflate-raw"));
      yield [name, new Uint8Array(await new Response(inflated).arrayBuffer())];
    }
  }
}
