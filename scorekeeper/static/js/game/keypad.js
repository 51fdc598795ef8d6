// Just the points. The keypad is the page's own, because an iPhone's numeric keyboard has no minus.
import { editEntry, getName } from "./commands.js";
import { appendKey, evaluateSum, withCardsInHand } from "./content.js";
import { createElement, findTarget, getElement, getText, needsRender } from "./dom.js";
import { limits } from "./outbox.js";
import { addPressListener } from "./pointer.js";
import { getView, subscribe } from "./store.js";

/** @import {Entry, Zone} from "./types.js" */

const display = getElement("#typed-points");
/** @type {Map<Zone, number>} The seat whose number in each zone was typed on another client, and is untouched. */
const inheritedSeats = new Map();

/** @param {Zone} zone */
const getField = (zone) => (zone === "hand" ? "handPoints" : "points");

/**
 * As on a calculator, a digit replaces a number that is finished. It also replaces another client's.
 * @param {Entry} entry
 * @param {Zone} zone
 */
const isReplaceable = (entry, zone) => entry.content.done || inheritedSeats.get(zone) === entry.seat;

/**
 * @param {string} typedSum
 * @param {string} key One for `appendKey`, or a whole term such as "+5".
 */
function applyKey(typedSum, key) {
  if (!/^\+\d/.test(key)) return appendKey(typedSum, key);
  // "25-" is −25, which the term's sign must not turn into 25.
  return [...key].reduce(appendKey, typedSum.replace(/^(\d+)-$/, "-$1"));
}

/** @param {string} key */
function handleKey(key) {
  const { entry, zone } = getView();
  if (!entry?.content.byPoints || entry.isLocked) return;
  const field = getField(zone);
  const typedSum = applyKey(
    isReplaceable(entry, zone) && /^[\d-]/.test(key) ? "" : entry.content[field],
    key,
  );
  const isOutOfRange = Math.abs(evaluateSum(typedSum) ?? 0) > limits.maxPoints || /\d{6}/.test(typedSum);
  if (isOutOfRange || typedSum.length > limits.maxShortTextLength) return;
  inheritedSeats.delete(zone);
  const content = zone === "hand" ? withCardsInHand(entry.content) : entry.content;
  editEntry({ ...content, [field]: typedSum, done: false });
}

addPressListener(getElement("#keypad"), ([key]) => handleKey(key.value));

addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!getView().entry?.content.byPoints || document.querySelector("dialog[open]") || hasModifier) return;
  if (/^([\d+-]|Backspace)$/.test(event.key)) {
    handleKey(event.key);
    // Enter would otherwise press the button that was tapped last.
    if (findTarget(event, "button")) getElement("#next").focus();
  } else if (event.key === "Enter" && !findTarget(event, "button, input")) getElement("#next").click();
});

subscribe(({ draft, entry, zone }) => {
  if (!draft || !entry?.content.byPoints) return;
  if (entry.isLocked) inheritedSeats.set("table", entry.seat).set("hand", entry.seat);
  const typedSum = entry.content[getField(zone)];
  const label = getText(draft.pointsApart ? `${zone}Points` : "netPoints", { name: getName(entry) });
  const className = typedSum && isReplaceable(entry, zone) ? "selected" : "";
  if (!needsRender(display, [label, typedSum, className].join())) return;
  display.replaceChildren(
    createElement("span", {}, label),
    createElement("b", { className }, typedSum.replaceAll("-", "−")),
  );
});
