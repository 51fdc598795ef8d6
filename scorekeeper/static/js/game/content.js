// Pure functions on an entry's content. They count copies and add typed terms, and know no card's value.
/** @import {Content, Entry, Zone} from "./types.js" */

/**
 * @param {string[]} codes
 * @param {string} code
 */
export const countCopies = (codes, code) => codes.filter((other) => other === code).length;

/** @param {Zone} zone */
export const getOtherZone = (zone) => (zone === "hand" ? "table" : "hand");

/**
 * Returns `content` with `count` copies of a card in `zone`.
 * @param {Content} content
 * @param {Zone} zone
 * @param {string} code
 * @param {number} count
 * @returns {Content}
 */
export function setCopies(content, zone, code, count) {
  const codes = [...content[zone].filter((other) => other !== code), ...Array(count).fill(code)];
  const updated = { ...content, [zone]: codes };
  return updated.hand.length ? withCardsInHand(updated) : updated;
}

/**
 * @param {Content} content
 * @returns {Content}
 */
export const withCardsInHand = (content) => ({
  ...content,
  wentOut: false,
  floating: false,
  allAtOnce: false,
});

/**
 * Returns the value of a sum such as `30+15-8`, or undefined if it has no number. `25-` is −25.
 * @param {string} typedSum
 */
export function evaluateSum(typedSum) {
  if (/^\d+-$/.test(typedSum)) return -parseInt(typedSum, 10);
  return typedSum.match(/-?\d+/g)?.reduce((sum, term) => sum + Number(term), 0);
}

/** @param {string} typedSum A final minus after several terms could negate one of them, or all. */
export const isAmbiguousSum = (typedSum) => /[-+]\d+-$/.test(typedSum);

/**
 * @param {string} typedSum
 * @param {string} key A digit, a sign or "Backspace".
 */
export function appendKey(typedSum, key) {
  if (key === "Backspace") return typedSum.slice(0, -1);
  if (typedSum === "-" && key === "-") return "";
  return (typedSum + key)
    .replace(/[-+]([-+])$/, "$1")
    .replace(/^\+/, "")
    .replace(/\b0(\d)$/, "$1");
}

/** @param {Pick<Entry, "content" | "typed">} entry Returns whether it has a card or a number, in the mode that is selected. */
export function hasInput({ content, typed }) {
  if (content.byPoints) return evaluateSum(`${content.points} ${content.handPoints}`) !== undefined;
  return content.table.length + content.hand.length + typed.length > 0;
}

/** @param {Entry} entry Returns whether cards or points have been entered for its hand. */
export function hasHandInput({ content, typed }) {
  if (content.byPoints) return evaluateSum(content.handPoints) !== undefined;
  return content.hand.length > 0 || typed.some(({ zone }) => zone === "hand");
}
