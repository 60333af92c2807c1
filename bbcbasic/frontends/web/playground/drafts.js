// The visitor's own programs, kept in the browser. docs/playground.md has the format.

/** @typedef {{ name: string, text: string, machine: string }} Program */
/** @typedef {Program & { id: string, time: number }} Draft */

const PREFIX = "bbcrun-draft-1:";

export class Drafts {
  /** Those that the browser would not store. They last until the page closes. @type {Map<string, Draft>} */
  unstored = new Map();
  /** Why it would not. */
  fault = "";

  /** Newest first. @returns {Draft[]} */
  all() {
    const ids = new Set([...this.unstored.keys(), ...storedIds()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((one, other) => other.time - one.time);
  }

  /** @param {string} id */
  get(id) {
    return this.unstored.get(id) ?? stored(id);
  }

  /**
   * Stores a program in place of `old`. If another tab has changed that since, it is left, and this is a new draft.
   * @param {Program} program
   * @param {Draft} [old]
   * @returns {Draft}
   */
  keep({ name, text, machine }, old) {
    const isNew = !old || (stored(old.id) ?? old).time !== old.time;
    const id = isNew ? crypto.getRandomValues(new Uint32Array(2)).join("-") : old.id;
    const record = { name: isNew ? this.#unused(name) : name, text, machine, time: Date.now() };
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify(record));
      this.unstored.delete(id);
    } catch (error) {
      if (!isNew) record.time = old.time; // That is still the version in storage.
      this.unstored.set(id, { id, ...record });
      this.fault = /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
    }
    return { id, ...record };
  }

  /** @param {string} id */
  delete(id) {
    this.unstored.delete(id);
    if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
  }

  /** @param {string} name */
  #unused(name) {
    const names = new Set(this.all().map((draft) => draft.name));
    let free = name;
    for (let count = 2; names.has(free); count++) free = `${name.replace(/-\d+$/, "")}-${count}`;
    return free;
  }
}

/** @param {string} id @returns {Draft | undefined} */
function stored(id) {
  try {
    const { name, text, machine, time } = JSON.parse(localStorage[PREFIX + id]);
    if ([name, text, machine].every((field) => typeof field === "string")) return { id, name, text, machine, time };
  } catch {} // It has been deleted, or storage is blocked.
}

function storedIds() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
