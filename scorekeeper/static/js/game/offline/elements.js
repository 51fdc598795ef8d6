// Builders for the markup that the server's templates have, so that the same styles apply.
import { getSeat } from "../commands.js";
import { createElement, formatList, getElement, getText } from "../dom.js";

/** @typedef {Node | string | false | null | undefined} Child A falsy child is omitted. */

/**
 * @param {string} selector A tag name and classes, such as "p.muted".
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function buildElement(selector, attributes, ...children) {
  const [tagName, ...classNames] = selector.split(".");
  const element = createElement(tagName, {}, ...children.flatMap((child) => child || []));
  for (const className of classNames) if (className) element.classList.add(className);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} selector
 * @param {string} label
 * @param {() => void} handleClick
 */
export function buildButton(selector, label, handleClick) {
  const button = buildElement(selector, { "data-once": "" }, label);
  button.addEventListener("click", handleClick);
  return button;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export const buildPanel = (title, ...children) =>
  buildElement("section.panel.stack", {}, buildElement("h2", { "data-announce": "" }, title), ...children);

/** @param {string} text */
export const buildNote = (text) => text && buildElement("p.muted", {}, text);

/** @param {number} seat */
export function buildAvatar(seat) {
  const { colour, emoji } = getSeat({ seat });
  return buildElement(`span.avatar.c${colour}`, { "aria-hidden": "true" }, emoji);
}

/** @param {string[]} codes */
export function buildCards(codes) {
  const faces = codes.map((code) => {
    const key = getElement(`#round [value="${code}"][data-face]`);
    const [rank, suit] = code === "JK" ? ["", "★"] : (key.dataset.face ?? "").split("\u200b");
    const attributes = { role: "img", "aria-label": key.getAttribute("aria-label") ?? "" };
    return buildElement(`span.card.${key.classList[0]}`, attributes, rank, buildElement("i", {}, suit));
  });
  return buildElement("span.cards", {}, ...faces);
}

/**
 * Returns "" if `items` is empty.
 * @param {string} textKey
 * @param {string} placeholder
 * @param {string[]} items
 */
export const describeList = (textKey, placeholder, items) =>
  items.length ? getText(textKey, { [placeholder]: formatList([...new Set(items)]) }) : "";

/** @param {string} css */
export const createStyle = (css) =>
  createElement("style", { nonce: document.querySelector("style")?.nonce }, css);

/** @param {Child[]} children */
export const serializeElements = (children) => buildElement("div", {}, ...children).innerHTML;
