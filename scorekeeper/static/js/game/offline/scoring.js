// Provisional scores: sums of the values in the server's table. Everything here is pure.
import { evaluateSum } from "../content.js";

/** @import {Content, TypedText} from "../types.js" */
/** @import {Answer, RulesTable} from "./types.js" */

/** @typedef {{seat: number, content: Content, typed: TypedText[], forgiven?: boolean}} Input */
/** @typedef {{seat: number, card: string, copy: number}} Question */
/**
 * @typedef {object} Score
 * @property {number} seat
 * @property {number} melded For a net score, that score.
 * @property {number} hand
 * @property {number | null} total Null while there is text that only the server can read.
 * @property {boolean} isNet
 * @property {Question[]} questions Melded cards that count their first choice until they are answered.
 */
/** @typedef {{seat?: number, points: number, limit: number}} Doubt No `seat` means the sum of all scores. */
/** @typedef {{seat: number, cardCount: number, limit: number}} Shortage */

/** @param {number[]} numbers */
export const sumNumbers = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/**
 * Returns `table` without the values for which no neighbour is melded, unless some melds are not entered.
 * @param {RulesTable} table
 * @param {Input[]} entries
 * @returns {RulesTable}
 */
export function narrowChoices(table, entries) {
  if (entries.some(({ content, typed }) => content.byPoints || typed.length)) return table;
  const melded = entries.flatMap(({ content }) => content.table);
  const choices = Object.entries(table.choices).map(([card, options]) => {
    const possible = options.filter(({ neighbours }) => neighbours.some((other) => melded.includes(other)));
    return [card, possible.length ? possible : options];
  });
  return { ...table, choices: Object.fromEntries(choices) };
}

/**
 * @param {RulesTable} table
 * @param {Input} entry
 * @param {Answer[]} answers The last one for a card applies.
 * @returns {Score}
 */
export function scoreEntry(table, { seat, content, typed, forgiven }, answers) {
  /** @type {Question[]} */
  const questions = [];
  /** @type {(card: string, index: number, cards: string[]) => number} */
  const getMeldedValue = (card, index, cards) => {
    const values = table.choices[card]?.map(({ points }) => points) ?? [table.values[card]];
    const copy = cards.slice(0, index).filter((other) => other === card).length;
    const [answer] = answers
      .filter((other) => other.slice(0, 3).join() === [seat, card, copy].join() && values.includes(other[3]))
      .slice(-1);
    if (!answer && values.length > 1) questions.push({ seat, card, copy });
    return answer?.[3] ?? values[0];
  };
  const isNet = content.byPoints && !table.pointsApart;
  const melded = content.byPoints
    ? (evaluateSum(content.points) ?? 0)
    : sumNumbers(content.table.map(getMeldedValue));
  const held = content.byPoints
    ? Math.abs(evaluateSum(content.handPoints) ?? 0)
    : sumNumbers(content.hand.map((card) => table.values[card]));
  const hand = isNet || forgiven ? 0 : held;
  const isUnread = typed.length > 0 && !content.byPoints;
  return {
    seat,
    melded,
    hand,
    total: isUnread ? null : melded - hand + content.adjustment,
    isNet,
    questions,
  };
}

/**
 * Returns the typed numbers that are outside the limits of `table`.
 * @param {RulesTable} table
 * @param {Input[]} entries
 * @param {Score[]} scores Parallel to `entries`.
 * @returns {Doubt[]}
 */
export function listDoubts({ limits }, entries, scores) {
  /** @type {(points: number, range: number[], seat?: number) => Doubt[]} */
  const checkRange = (points, [minimum, maximum], seat) =>
    points < minimum || points > maximum
      ? [{ seat, points, limit: points < minimum ? minimum : maximum }]
      : [];
  const typedScores = scores.filter((_score, index) => entries[index].content.byPoints);
  const doubts = typedScores.flatMap(({ seat, melded, hand, isNet }) => [
    ...checkRange(melded, isNet ? limits.score : limits.melded, seat),
    ...checkRange(hand, limits.hand, seat),
  ]);
  if (doubts.length || !typedScores.length) return doubts;
  return checkRange(sumNumbers(scores.map(({ melded, hand }) => melded - hand)), limits.sum);
}

/**
 * @param {RulesTable} table
 * @param {Input[]} entries
 * @returns {Shortage[]} The entries that have fewer cards than were dealt.
 */
export const listShortages = ({ minCardCount }, entries) =>
  entries
    .filter(({ content, typed, forgiven }) => !content.byPoints && !typed.length && !forgiven)
    .map(({ seat, content }) => ({
      seat,
      cardCount: content.table.length + content.hand.length,
      limit: minCardCount,
    }))
    .filter(({ cardCount }) => cardCount < minCardCount);

/**
 * Returns the labels of the rules that the server has yet to apply to `entries`.
 * @param {RulesTable} table
 * @param {Input[]} entries
 */
export function listPendingRules(table, entries) {
  const areNetScores = !table.pointsApart && entries.every(({ content }) => content.byPoints);
  const rules = table.pendingRules.filter(({ affectsNetScores }) => affectsNetScores || !areNetScores);
  return entries.length ? rules.map(({ label }) => label) : [];
}
