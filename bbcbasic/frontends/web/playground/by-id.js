/**
 * An element that playground.html has.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [_kind] For the type checker.
 */
export const byId = (id, _kind) => /** @type {Kind} */ (document.getElementById(id));
