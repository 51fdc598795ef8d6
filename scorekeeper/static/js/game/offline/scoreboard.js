// The scoreboard with provisional totals. It takes the place of the server's below the header.
import { getName } from "../commands.js";
import { askQuestion } from "../dialogs.js";
import { formatList, getText } from "../dom.js";
import { isStorageAvailable } from "../outbox.js";
import { formatNumber, formatSigned } from "../pad.js";
import { findUndoableItem, queueRematch, undoItem } from "./editing.js";
import { buildAvatar, buildButton, buildElement, describeList } from "./elements.js";
import { findLeaders, getLastScore } from "./games.js";
import { listPendingRules } from "./scoring.js";
import { buildSheet, getColourClass } from "./sheet.js";

/** @import {Game, Side} from "./types.js" */

const ANNOUNCED = { "data-announce": "" };
const MIN_LARGE_TOTAL = 10_000;

/** @param {Game} game */
const isProvisional = ({ rows }) => rows.some(({ item }) => item);

/** @param {Game} game */
function buildWinner(game) {
  const winners = game.sides.filter(({ won }) => won);
  const names = formatList(winners.map(({ name }) => name));
  return buildElement(
    "section.winner",
    {},
    buildElement("div", { "aria-hidden": "true" }, ...winners.flatMap(({ seats }) => seats.map(buildAvatar))),
    buildElement(
      "h2",
      ANNOUNCED,
      getText(isProvisional(game) ? "provisionalWin" : "confirmedWin", { names }),
    ),
    isProvisional(game) && buildElement("p", ANNOUNCED, getText("winNote")),
  );
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function describeStatus({ sides, table, isOver }, side) {
  if (!side.playing || side.won) return getText(side.won ? "winner" : "leftGame");
  const [rival] = findLeaders(sides.filter((other) => other !== side));
  const lead = side.total - (rival?.total ?? side.total);
  const gap = lead && getText(lead > 0 ? "ahead" : "behind", { points: formatNumber(Math.abs(lead)) });
  const points = formatNumber(Math.max(0, (table.target ?? 0) - side.total));
  return [gap, table.target && !isOver && getText("toGo", { points })].filter(Boolean).join(" · ");
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function buildStanding(game, side) {
  const index = game.sides.indexOf(side);
  const leaders = findLeaders(game.sides);
  const isLeader = game.isOver ? side.won : leaders.length === 1 && leaders[0] === side;
  const goal = game.table.target ?? Math.max(1, leaders[0].total);
  const percent = Math.min(100, Math.max(0, Math.floor((side.total * 100) / goal)));
  const details = buildElement("div", {}, buildElement("strong.truncate", ANNOUNCED, side.name));
  details.insertAdjacentHTML(
    "beforeend",
    `<svg class="progress-bar" aria-hidden="true"><rect width="100%" height="100%"/><rect width="${percent}%" height="100%"/></svg>`,
  );
  details.append(buildElement("small", {}, describeStatus(game, side)));
  const lastScore = getLastScore(game, index);
  const scoreClass = (lastScore ?? 0) < 0 ? "text-error" : "text-success";
  return buildElement(
    `li.${getColourClass(side)}.${isLeader ? "leader" : ""}`,
    { "data-side": index, "data-total": side.total },
    buildElement("span", {}, ...side.seats.map(buildAvatar)),
    details,
    buildElement(
      "p",
      {},
      buildElement("b", ANNOUNCED, formatNumber(side.total)),
      lastScore !== null && buildElement(`small.${scoreClass}`, {}, formatSigned(lastScore)),
    ),
  );
}

/** @param {Game} game */
function buildProvisionalNote({ table, rows, items }) {
  const entries = rows.flatMap(({ item }) => item?.saved?.entries ?? []);
  const unscored = rows.flatMap(({ item }) =>
    (item?.saved?.entries ?? []).filter(({ seat }) => item?.saved?.scores[seat] === null),
  );
  const sentences = [
    getText(isStorageAvailable ? "provisionalNote" : "memoryNote"),
    describeList("pendingRules", "rules", listPendingRules(table, entries)),
    describeList("unscoredNames", "names", unscored.map(getName)),
    rows.some(({ totals }) => !totals) ? getText("uncountedNote") : "",
  ];
  return items.length > 0 && buildElement("p.provisional-note", {}, sentences.join(" ").trim());
}

/** @param {Game} game */
function buildStandings(game) {
  const ranked = [...game.sides].sort(
    (first, second) => Number(second.playing) - Number(first.playing) || second.total - first.total,
  );
  const sizeClass = ranked.some(({ total }) => Math.abs(total) >= MIN_LARGE_TOTAL) ? "large-totals" : "";
  const listSelector = `ol.standings.${sizeClass}.${isProvisional(game) ? "provisional" : ""}`;
  return buildElement(
    "section.panel",
    { "aria-label": getText("standings") },
    buildElement(listSelector, {}, ...ranked.map((side) => buildStanding(game, side))),
    !game.isOver && buildElement("p.deal.muted", {}, game.deal),
    buildProvisionalNote(game),
  );
}

/** @param {Game[]} games */
function buildActivity(games) {
  const item = findUndoableItem();
  if (!item) return false;
  const number = games.flatMap(({ rows }) => rows).find((row) => row.item === item)?.number ?? 0;
  const roundTextKey = item.kind === "round" && item.previous ? "roundEdited" : "roundSaved";
  return buildElement(
    "div.activity",
    {},
    buildElement(
      "span",
      ANNOUNCED,
      getText(item.kind === "round" ? roundTextKey : "rematchStarted", { number }),
    ),
    buildButton("button.subtle", getText("undo"), () => undoItem(item)),
  );
}

/** @param {Game} game The server's totals may reach the target where these do not, and a game may have no end. */
function buildEndButton({ table, roundCount, isOver }) {
  const hasNoEnd = table.target === null && table.roundLimit === null;
  const askToEnd = () =>
    askQuestion(getText("endQuestion"), [
      [getText("endGame"), () => queueRematch(hasNoEnd)],
      [getText("cancel")],
    ]);
  const button = buildButton("button", getText("endGame"), askToEnd);
  return roundCount > 0 && !isOver && buildElement("div.row.round-actions", {}, button);
}

/**
 * @param {Game[]} games
 * @returns {HTMLElement[]} The columns and the footer.
 */
export function buildScoreboard(games) {
  const game = games[games.length - 1];
  const summary = buildElement(
    "div.stack",
    {},
    game.isOver && buildWinner(game),
    game.isTied && buildElement("p.message", ANNOUNCED, getText("tie")),
    buildStandings(game),
    buildActivity(games),
  );
  const sheets = games.filter(({ rows }) => rows.length).map((other) => buildSheet(other, other === game));
  const label = getText("scoreRound", { number: game.roundCount + 1 });
  const footer = buildElement(
    "div.footer",
    {},
    buildElement("small", { id: "progress" }),
    buildElement("div.stack", { id: "corrections", hidden: "" }),
    game.isOver
      ? buildButton("button.primary", getText("rematch"), () => queueRematch(false))
      : buildElement("button.primary", { id: "score-round" }, label),
  );
  const details = buildElement("div.stack", {}, ...sheets.reverse(), buildEndButton(game));
  return [buildElement("div.columns", {}, summary, details), footer];
}
