// The pad's panel and the review of a round, from provisional scores.
import { getName } from "../commands.js";
import { hasInput } from "../content.js";
import { getCardFace } from "../dialogs.js";
import { getText } from "../dom.js";
import { formatNumber, formatSigned } from "../pad.js";
import {
  buildAvatar,
  buildCards,
  buildElement,
  buildNote,
  buildPanel,
  describeList,
  serializeElements,
} from "./elements.js";
import { findRound } from "./queue.js";
import {
  listDoubts,
  listPendingRules,
  listShortages,
  narrowChoices,
  scoreEntry,
  sumNumbers,
} from "./scoring.js";

/** @import {Draft, Entry} from "../types.js" */
/** @import {Doubt, Question, Score, Shortage} from "./scoring.js" */
/** @import {Decisions, Game, RulesTable} from "./types.js" */

/** @param {{version: string}[]} entries */
export const joinVersions = (entries) => entries.map(({ version }) => version).join();

/**
 * @param {RulesTable} table
 * @param {Entry[]} entries
 * @param {Decisions} decisions
 */
export function reviewEntries(table, entries, { answers, acceptedVersions }) {
  const narrowed = narrowChoices(table, entries);
  const scores = entries.map((entry) => scoreEntry(narrowed, entry, answers));
  const goneOut = entries.filter(({ content }) => content.wentOut);
  return {
    narrowed,
    goingOutConflicts: goneOut.length > 1 ? goneOut : [],
    scores,
    questions: scores.flatMap(({ questions }) => questions),
    doubts:
      acceptedVersions === joinVersions(entries)
        ? []
        : [...listShortages(table, entries), ...listDoubts(table, entries, scores)],
  };
}

/**
 * Returns `draft` with the fields that the server would compute.
 * @param {Draft} draft
 * @param {Game} game
 * @param {Decisions} decisions
 * @returns {Draft}
 */
export function addProvisionalReview(draft, game, decisions) {
  const { narrowed, scores, goingOutConflicts, questions, doubts } = reviewEntries(
    game.table,
    draft.entries,
    decisions,
  );
  const entries = draft.entries.map((entry, index) => {
    const { total } = scores[index];
    const score = total !== null && (hasInput(entry) || entry.content.adjustment) ? formatSigned(total) : "";
    const panel = serializeElements(buildBreakdown(entry, scores[index]));
    return { ...entry, score, points: total ?? 0, panel, isStale: total === null };
  });
  const isComplete = entries.every(({ content }) => content.done);
  const blocker = goingOutConflicts.length
    ? buildGoingOutError(goingOutConflicts)
    : questions.length > 0 && buildQuestion(narrowed, questions);
  const findings = blocker ? [blocker] : [...doubts.map(buildDoubt), buildSummary(draft, game, scores)];
  return {
    ...draft,
    entries,
    isStale: false,
    digest: "provisional",
    askedSeat: null,
    blockerCount: isComplete && blocker ? 1 : 0,
    review: isComplete ? serializeElements([...findings, buildActions(draft, decisions)]) : "",
  };
}

/**
 * @param {string} label
 * @param {string} points
 */
const buildHeading = (label, points) =>
  buildElement("p.score-row.heading", {}, buildElement("span", {}, label), buildElement("b", {}, points));

/**
 * @param {Entry} entry
 * @param {Score} score
 */
function buildBreakdown({ content, typed }, { melded, hand, isNet, questions }) {
  /** @param {string[]} codes */
  const buildCardRow = (codes) =>
    !content.byPoints && codes.length > 0 && buildElement("p.score-row", {}, buildCards(codes));
  const isEmpty = !content.byPoints && !content.table.length && !content.hand.length;
  return [
    !content.byPoints && buildHeading(getText("melded"), formatNumber(melded)),
    buildCardRow(content.table),
    questions.length > 0 && buildElement("small", {}, getText("valueAskedLater")),
    !isNet && hand > 0 && buildHeading(getText("leftInHand"), formatNumber(-hand)),
    buildCardRow(content.hand),
    content.adjustment !== 0 && buildHeading(getText("adjustment"), formatSigned(content.adjustment)),
    ...typed.map(({ text }) => buildNote(getText("typedCards", { cards: text }))),
    content.wentOut
      ? buildElement("p", {}, buildElement("span.tag", {}, getText("wentOut")))
      : isEmpty && buildNote(getText("padHelp")),
  ];
}

/**
 * @param {string} selector
 * @param {object} decision
 * @param {...(Node | string)} children
 */
const buildDecision = (selector, decision, ...children) =>
  buildElement(selector, { "data-decision": JSON.stringify(decision) }, ...children);

/**
 * Asks about the first card. A player with several aces or jokers may give one answer for all of them.
 * @param {RulesTable} table
 * @param {Question[]} questions
 */
function buildQuestion({ choices }, questions) {
  const [first] = questions;
  const options = choices[first.card];
  const joinPoints = (/** @type {string} */ card) => choices[card].map(({ points }) => points).join();
  const similar = questions.filter(
    ({ seat, card }) => seat === first.seat && joinPoints(card) === joinPoints(first.card),
  );
  /** @type {(answered: Question[], option: {points: number, label: string}) => HTMLElement} */
  const buildChoice = (answered, { points, label }) =>
    buildDecision(
      "button.choice",
      { answers: answered.map(({ seat, card, copy }) => [seat, card, copy, points]) },
      buildCards(answered.map(({ card }) => card)),
      buildElement("span", {}, label, buildElement("b", {}, getText("choicePoints", { points }))),
    );
  const values = { name: getName(first), card: getCardFace(first.card) };
  const cards = similar.map(({ card }) => getCardFace(card)).join(" ");
  return buildPanel(
    getText(first.copy ? "otherCardQuestion" : "cardQuestion", values),
    ...options.map((option) => buildChoice([first], option)),
    ...(similar.length > 1
      ? [
          buildNote(getText("sameForAll", { cards })),
          ...options.map((option) => buildChoice(similar, option)),
        ]
      : []),
  );
}

/** @param {Entry[]} entries Those that all say that they went out. */
const buildGoingOutError = (entries) =>
  buildPanel(
    getText("severalOut"),
    ...entries.map((entry) => buildElement("button", { "data-seat": entry.seat }, getName(entry))),
  );

/** @param {Doubt | Shortage} doubt */
function buildDoubt(doubt) {
  const acceptButton = buildDecision("button", { acceptsWarnings: true }, getText("acceptWarning"));
  if ("cardCount" in doubt) {
    const title = getText("tooFewCards", {
      name: getName(doubt),
      count: doubt.cardCount,
      dealt: doubt.limit,
    });
    return buildPanel(title, buildNote(getText("forgottenCard")), acceptButton);
  }
  const { seat, points, limit } = doubt;
  const values = { points: formatNumber(points), name: seat ? getName({ seat }) : "" };
  return buildPanel(
    getText(seat ? "doubtfulPoints" : "doubtfulSum", values),
    buildNote(getText(points > limit ? "aboveLimit" : "belowLimit", { limit: formatNumber(limit) })),
    acceptButton,
  );
}

/** @param {number} total */
const buildTotal = (total) => buildElement("small", {}, getText("total", { total: formatNumber(total) }));

/**
 * @param {Entry} entry
 * @param {Score} score
 */
function buildScoreLine({ seat, content, totalBefore }, { melded, hand, total, isNet }) {
  /** @type {(key: string, points: number) => HTMLElement | false} */
  const buildItem = (key, points) =>
    points !== 0 && buildElement("small", {}, `${getText(key)} ${formatNumber(points)}`);
  const details = buildElement(
    "span",
    {},
    buildElement("span.truncate", {}, getName({ seat })),
    " ",
    content.wentOut && buildElement("span.tag", {}, getText("wentOut")),
    !isNet && buildItem("melded", melded),
    buildItem("leftInHand", -hand),
    buildItem("adjustment", content.adjustment),
  );
  const newTotal = total !== null && totalBefore !== null && buildTotal(totalBefore + total);
  const points = buildElement("b", {}, total === null ? "…" : formatSigned(total), newTotal);
  const attributes = { "data-seat": seat, "data-announce": "" };
  return buildElement(
    "li",
    {},
    buildElement("button.player-summary", attributes, buildAvatar(seat), details, points),
  );
}

/**
 * @param {Draft} draft
 * @param {Game} game
 * @param {Score[]} scores
 */
function buildSummary({ number, entries }, { table, sides }, scores) {
  const teamLines = sides
    .filter(({ seats }) => seats.length > 1)
    .map(({ name, seats }) => {
      const totals = scores.filter(({ seat }) => seats.includes(seat)).map(({ total }) => total ?? 0);
      return buildHeading(name, formatSigned(sumNumbers(totals)));
    });
  const hasCards = entries.some(({ content }) => !content.byPoints);
  return buildPanel(
    getText("round", { number }),
    buildElement("ul.list", {}, ...entries.map((entry, index) => buildScoreLine(entry, scores[index]))),
    ...teamLines,
    hasCards && buildNote(getText("meldsUnchecked")),
    buildNote(describeList("pendingRules", "rules", listPendingRules(table, entries))),
    buildNote(
      describeList("unscoredNames", "names", scores.filter(({ total }) => total === null).map(getName)),
    ),
  );
}

/**
 * @param {Draft} draft
 * @param {Decisions} decisions
 */
function buildActions({ id, correcting }, { answers }) {
  const buttons = [
    answers.length > 0 && buildDecision("button", { clearsAnswers: true }, getText("changeAnswer")),
    correcting &&
      !findRound(id)?.corrects &&
      buildDecision("button", { deletesRound: true }, getText("deleteRound")),
  ];
  return buttons.some(Boolean) && buildElement("div.row.round-actions", {}, ...buttons);
}
