/**
 * Makes an element. Strings among the children are always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** What `bbctool publish` wrote into the page. */
export function readSettings() {
  return JSON.parse(document.getElementById("settings")?.textContent ?? "");
}
