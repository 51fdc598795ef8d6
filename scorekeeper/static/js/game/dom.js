// DOM helpers for a page that is redrawn while people touch it.

/**
 * Returns the element that the page is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @returns {T}
 */
export const getElement = (selector) => /** @type {T} */ (document.querySelector(selector));

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLButtonElement | null}
 */
export const findTarget = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * @param {string} tagName
 * @param {object} properties
 * @param {...(Node | string)} children
 */
export function createElement(tagName, properties, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

/** @type {WeakMap<Element, unknown>} */
const renderedKeys = new WeakMap();

/**
 * Records that `element` shows `key`, and returns whether that is new. Needless redraws lose focus and taps.
 * @param {Element} element
 * @param {unknown} key
 */
export function needsRender(element, key) {
  const hasChanged = renderedKeys.get(element) !== key;
  renderedKeys.set(element, key);
  return hasChanged;
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} text For screen readers. */
export const announce = (text) => setText(getElement("#announcement"), text);

/** @param {Element} container */
export function announceMarked(container) {
  const marked = [...container.querySelectorAll("[data-announce]")];
  announce(marked.map((element) => element.textContent?.trim()).join(", "));
}

/** @type {Record<string, string>} */
export const texts = JSON.parse(getElement("#game").dataset.texts ?? "");

/**
 * Returns the translation of presenters/game_page.py with its placeholders filled.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export const getText = (key, values = {}) =>
  texts[key].replace(/{(\w+)}/g, (_, name) => isolateText(String(values[name])));

/** @param {string[]} items */
export const formatList = (items) =>
  new Intl.ListFormat(document.documentElement.lang).format(items.map(isolateText));

/** @param {string} text Right-to-left text would reorder the numbers around it. */
const isolateText = (text) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;
