// What the editor knows of BASIC, which is all in tools/playground.py. It has a worker of its own, so that no
// program can hold it up.

/** @import { Python, Runtime } from "./runtime.js" */

/** After this, a call loses its worker. */
const PATIENCE_MS = 60_000;

export class Assistant {
  #runtime;
  /** @type {Python | undefined} */
  #python;
  /** Settles when the last call has ended. @type {Promise<unknown>} */
  #idle = Promise.resolve();

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  /**
   * Calls a function there. Any error's message is for the visitor.
   * @param {string} name
   * @param {string | Uint8Array} source The program.
   * @param {unknown[]} values
   * @param {() => boolean} isStale If so when its turn comes, the call is dropped and gives undefined.
   * @returns {Promise<any>}
   */
  ask(name, source, values = [], isStale = () => false) {
    const answer = this.#idle.then(async () => {
      if (isStale()) return;
      if (!this.#python?.alive) this.#python = await this.#runtime.start();
      const data = typeof source === "string" ? new TextEncoder().encode(source) : source;
      return this.#call(this.#python, name, [data, ...values]);
    });
    this.#idle = answer.catch(() => {});
    return answer;
  }

  /** @param {Python} python @param {string} name @param {unknown[]} values */
  async #call(python, name, values) {
    const timer = setTimeout(() => python.end(), PATIENCE_MS);
    const answer = await python
      .call(`bbcbasic.tools.playground.${name}`, values)
      .catch((cause) => {
        console.error(cause);
        return { refusal: "The editor could not read this program." };
      })
      .finally(() => clearTimeout(timer));
    if (answer?.refusal) throw new Error(answer.refusal);
    return answer;
  }
}
