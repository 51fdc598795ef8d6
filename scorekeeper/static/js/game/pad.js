// What the pad shows around the deck: the players' tabs, and how the score adds up.
import { getName, getRoute, getSeat } from "./commands.js";
import { describeFailure, getFailure } from "./connection.js";
import { evaluateSum, hasInput } from "./content.js";
import { getCardFace } from "./dialogs.js";
import { announce, createElement, getElement, getText, needsRender, setText } from "./dom.js";
import { getView, navigate, subscribe } from "./store.js";

/** @import {Draft, Entry, Zone} from "./types.js" */

const MAX_SHORT_WORD_LENGTH = 7;

const [tabs, panel, prompt, leaveButton, menuButton, connectionStatus] = [
  "#tabs",
  "#panel",
  "#prompt",
  "#leave",
  "#tabs [data-open]",
  "#connection",
].map((selector) => getElement(selector));

/** @param {number} number */
export const formatNumber = (number) =>
  number.toLocaleString(document.documentElement.lang).replace("-", "−");

/** @param {number} points */
export const formatSigned = (points) => (points > 0 ? "+" : "") + formatNumber(points);

/**
 * Returns the score, or undefined while it is unknown. A plain number needs no rules, so it does not wait for
 * the server.
 * @param {Draft} draft
 * @param {Entry} entry
 */
function getPoints(draft, { content, isStale, score, points }) {
  if (isStale && content.byPoints && !draft.pointsApart) {
    const sum = evaluateSum(content.points);
    return sum === undefined ? sum : sum + content.adjustment;
  }
  return score && !(isStale && getFailure()) ? points : undefined;
}

/**
 * Returns "" if nothing has been entered.
 * @param {Draft} draft
 * @param {Entry} entry
 */
function getScore(draft, entry) {
  const points = getPoints(draft, entry);
  if (points !== undefined) return formatSigned(points);
  return entry.isStale && getFailure() && hasInput(entry) ? "…" : "";
}

/**
 * Returns a sum such as "310 + 37 = 347", or "" if a term is unknown.
 * @param {number | null} total
 * @param {number | undefined} points
 */
function formatNewTotal(total, points) {
  if (total === null || points === undefined) return "";
  const term = `${points < 0 ? "−" : "+"} ${formatNumber(Math.abs(points))}`;
  return `${formatNumber(total)} ${term} = ${formatNumber(total + points)}`;
}

/**
 * @param {Entry} entry
 * @param {Zone} zone
 */
function renderTurn(entry, zone) {
  const { colour, emoji } = getSeat(entry);
  const isLong = getName(entry)
    .split(" ")
    .some((word) => word.length > MAX_SHORT_WORD_LENGTH);
  getElement("#turn").className = `c${colour}${isLong ? " long-name" : ""}`;
  setText(getElement("#turn i"), emoji);
  setText(getElement("#turn b"), getName(entry));
  setText(getElement("#turn span"), getText(`${zone}Question`));
}

/** @param {number} seat */
function selectPlayer(seat) {
  const { draft } = getView();
  if (draft)
    navigate(
      getRoute(
        draft,
        draft.entries.find((entry) => entry.seat === seat),
      ),
    );
}

/**
 * @param {Draft} draft
 * @param {Entry} [selected]
 */
function renderTabs(draft, selected) {
  if (
    needsRender(tabs, draft.entries.map((entry) => entry.seat + getName(entry) + getSeat(entry).emoji).join())
  ) {
    const buttons = draft.entries.map((entry) => {
      const properties = { className: `c${getSeat(entry).colour}`, onclick: () => selectPlayer(entry.seat) };
      return createElement(
        "button",
        properties,
        createElement(
          "span",
          {},
          createElement("i", { ariaHidden: "true" }, getSeat(entry).emoji),
          getName(entry),
        ),
        createElement("b", {}),
      );
    });
    tabs.replaceChildren(leaveButton, ...buttons, menuButton);
    tabs.classList.toggle("two-rows", buttons.length > 4);
  }
  draft.entries.forEach((entry, index) => {
    const tab = tabs.children[index + 1];
    const needsAnswer = draft.askedSeat === entry.seat || entry.prompt;
    const progressMark = entry.isLocked ? " …" : "";
    tab.setAttribute("aria-current", String(entry === selected));
    setText(
      tab.children[1],
      (needsAnswer ? "?" : getScore(draft, entry)) + (entry.content.done ? " ✓" : progressMark),
    );
  });
}

/** @param {Entry} entry */
function renderPanel({ content, typed, isStale, panel: html }) {
  if (!isStale || !getFailure() || content.byPoints) {
    if (needsRender(panel, html)) panel.innerHTML = html;
    return;
  }
  const lines = [
    getText("tableCards", { cards: content.table.map(getCardFace).join(" ") }),
    getText("handCards", { cards: content.hand.map(getCardFace).join(" ") }),
    ...typed.map(({ text }) => getText("typedCards", { cards: text })),
    getFailure() === "offline" ? getText("scoredLater") : describeFailure(),
  ];
  if (needsRender(panel, lines.join()))
    panel.replaceChildren(...lines.map((line) => createElement("p", {}, line)));
}

leaveButton.addEventListener("click", () => navigate({}));

subscribe(({ draft, entry, zone }) => {
  // In these containers it covers nothing, and moves no key.
  const container = getElement(entry ? "#side" : draft ? "#review" : "#game");
  if (connectionStatus.parentNode !== container) container.prepend(connectionStatus);
  if (draft) renderTabs(draft, entry);
  if (!draft || !entry) return;
  renderTurn(entry, zone);
  renderPanel(entry);
  const promptText = entry.isDisputed ? getText("disputed", { name: getName(entry) }) : entry.prompt;
  setText(prompt, promptText);
  prompt.hidden = !promptText;
  const score = getScore(draft, entry);
  setText(
    getElement("#net small"),
    getText(draft.correcting ? "correcting" : "round", { number: draft.number }),
  );
  setText(getElement("#net b"), score || "0");
  setText(getElement("#new-total"), formatNewTotal(entry.totalBefore, getPoints(draft, entry)));
  if (!entry.isStale && needsRender(getElement("#net"), entry.seat + score + promptText)) {
    const alerts = [...panel.querySelectorAll(".error")].map((alert) => alert.textContent);
    announce([getName(entry), entry.score, promptText, ...alerts].filter(Boolean).join(", "));
  }
});
