// What the user must decide before the queue can go on, and the scores that the server changed.
import { getSeat } from "../commands.js";
import { gameUrl } from "../connection.js";
import { askQuestion } from "../dialogs.js";
import { getText } from "../dom.js";
import { createOperationId } from "../outbox.js";
import { openDraftById } from "../review.js";
import { notifyListeners } from "../store.js";
import { listChanges, storeChanges } from "./changes.js";
import { clearBlocker, getBlocker, settleItem } from "./delivery.js";
import { getGames } from "./drafts.js";
import { buildButton, buildElement, buildNote, buildPanel, describeList } from "./elements.js";
import { getCursor, getOrderBefore, listItems, removeItem, storeCursor, storeItem } from "./queue.js";

/** @import {Item, Outcome, QueuedRematch, QueuedRound} from "./types.js" */

/** @param {() => void} change */
function applyAnswer(change) {
  change();
  clearBlocker();
  notifyListeners();
}

/**
 * @param {string} textKey
 * @param {() => void} change
 */
const buildAnswer = (textKey, change, selector = "button") =>
  buildButton(selector, getText(textKey), () => applyAnswer(change));

/**
 * @param {QueuedRound} item
 * @param {Outcome & {kind: "conflict"}} conflict
 */
function buildConflict(item, { round, position, number, isSaved, serverVersion, clientVersion }) {
  /** @param {"replace" | "append" | "merge"} kind */
  const resolveAs = (kind) => storeItem({ ...item, resolution: { kind, round } });
  const keepBoth = () => {
    const cursor = getCursor();
    if (cursor) storeCursor({ ...cursor, distinct: [...cursor.distinct, position] });
    resolveAs("append");
  };
  /** @type {(textKey: string, html: string, button: HTMLElement) => HTMLElement} */
  const buildVersion = (textKey, html, button) => {
    const version = buildElement("div.version", {}, buildElement("b", {}, getText(textKey)));
    version.insertAdjacentHTML("beforeend", html);
    if (isSaved) version.append(button);
    return version;
  };
  const helpKey = isSaved ? "conflictHelp" : "openConflictHelp";
  const keepServers = buildAnswer("keepServerVersion", () => settleItem(item, position), "button.primary");
  const keepClients = buildAnswer("keepClientVersion", () => resolveAs("replace"), "button.primary");
  return buildPanel(
    getText("conflictTitle", { number }),
    buildNote(getText(item.corrects ? "editConflictHelp" : helpKey)),
    buildElement(
      "div.versions",
      {},
      buildVersion("serverVersion", serverVersion, keepServers),
      buildVersion("clientVersion", clientVersion, keepClients),
    ),
    // An edit is known to be the same round.
    isSaved && !item.corrects && buildAnswer("keepBoth", keepBoth),
    !isSaved && buildAnswer("mergeVersions", () => resolveAs("merge")),
  );
}

/** @param {Item[]} items */
function buildDiscardButton(items) {
  const discardItems = () => applyAnswer(() => items.forEach(removeItem));
  return buildButton("button.destructive.subtle", getText("discardRounds"), () =>
    askQuestion(getText("discardQuestion"), [[getText("discardRounds"), discardItems], [getText("cancel")]]),
  );
}

/**
 * @param {Item[]} items
 * @param {number} roundCount
 */
function buildEarlierEnd(items, roundCount) {
  const rematch = items.find(({ kind }) => kind === "rematch");
  const order = getOrderBefore(items[0]);
  const startGame = () => storeItem({ kind: "rematch", id: createOperationId(), order, endsGame: false });
  return buildPanel(
    getText("endedEarlier", { number: roundCount }),
    buildNote(getText("endedEarlierHelp")),
    rematch && buildAnswer("moveToRematch", () => storeItem({ ...rematch, order })),
    buildAnswer("moveToNewGame", startGame),
    buildDiscardButton(items.slice(0, rematch && items.indexOf(rematch))),
  );
}

/**
 * @param {QueuedRematch} rematch
 * @param {number} roundCount
 */
const buildLaterEnd = (rematch, roundCount) =>
  buildPanel(
    getText("notEnded"),
    buildNote(getText("notEndedHelp")),
    roundCount > 0 && buildAnswer("endAndContinue", () => storeItem({ ...rematch, endsGame: true })),
    buildAnswer("continueGame", () => removeItem(rematch)),
  );

/** @param {QueuedRound} item */
function buildRoundName(item) {
  const row = getGames()[0].rows.find((other) => other.item === item);
  return (
    row && buildElement("b", {}, getText(item.corrects ? "correcting" : "round", { number: row.number }))
  );
}

function buildBlockerPanel() {
  const items = listItems();
  const [item, outcome] = [items[0], getBlocker()];
  if (item?.kind === "rematch")
    return outcome?.kind === "game-running" && buildLaterEnd(item, outcome.roundCount);
  switch (outcome?.kind) {
    case "in-review":
      return buildPanel(
        getText("needsReview", { number: outcome.number }),
        items.length > 1 && buildNote(getText("laterRoundsWait")),
        buildButton("button.primary", getText("openReview", { number: outcome.number }), () =>
          openDraftById(outcome.round),
        ),
      );
    case "conflict":
      return buildConflict(item, outcome);
    case "game-over":
      return buildEarlierEnd(items, outcome.roundCount);
    case "players-absent":
      return buildPanel(
        describeList(
          "absentTitle",
          "names",
          outcome.seats.map((seat) => getSeat({ seat })?.name ?? "?"),
        ),
        buildRoundName(item),
        buildNote(getText("absentHelp")),
        buildElement("a.button", { href: `${gameUrl}players/` }, getText("players")),
        buildAnswer("omitAbsent", () => storeItem({ ...item, omitsAbsent: true })),
      );
    case "refused":
      return buildPanel(
        getText("refusedTitle"),
        buildRoundName(item),
        buildNote(getText(outcome.reason === "round-closed" ? "editedRoundDeleted" : outcome.reason)),
        buildDiscardButton([item]),
      );
    default:
      return false;
  }
}

export function buildQuestions() {
  const changes = listChanges().map((sentence) => buildElement("p", { "data-announce": "" }, sentence));
  const dismissButton = buildButton(
    "button",
    getText("dismiss"),
    () => (storeChanges([]), notifyListeners()),
  );
  const blockerPanel = buildBlockerPanel();
  // The scoreboard below shows the last rematch.
  if (blockerPanel && listItems().some(({ kind }) => kind === "rematch"))
    blockerPanel.prepend(buildElement("small", {}, getText("earlierGame")));
  return [blockerPanel, changes.length > 0 && buildPanel(getText("changedTitle"), ...changes, dismissButton)];
}
