// Folds the queue over the server's totals: running totals, dealers and provisional winners. Pure.
import { sumNumbers } from "./scoring.js";

/** @import {ServerState} from "../types.js" */
/** @import {Cursor, Game, Item, QueuedRound, Row, ScoredContent, Sheet, Side} from "./types.js" */

/** @param {ServerState} server */
export const findOpenDraft = (server) => server.drafts.find(({ correcting }) => !correcting);

/**
 * The state may be newer than `sheet`, because the signal can go between the two.
 * @param {Sheet} sheet
 * @param {ServerState} server
 */
export function countServerRounds(sheet, server) {
  const openDraft = findOpenDraft(server);
  if (server.sheetRevision <= sheet.revision) return sheet.roundCount;
  return openDraft ? openDraft.number - 1 : sheet.roundCount + 1;
}

/**
 * Returns the number of the server's rounds that may be the same as the first rounds of the queue.
 * @param {Sheet} sheet
 * @param {ServerState} server
 * @param {Cursor | undefined} cursor
 */
export function countUnseenRounds(sheet, server, cursor) {
  if (!cursor) return 0;
  const seenCount = cursor.baseCount + new Set([...cursor.matched, ...cursor.distinct]).size;
  return Math.max(0, countServerRounds(sheet, server) - seenCount);
}

/**
 * Returns the server's game, followed by one game for each queued rematch.
 * @param {Sheet} sheet
 * @param {ServerState} server
 * @param {Item[]} items
 * @param {Cursor} [cursor]
 */
export function buildGames(sheet, server, items, cursor) {
  let game = buildServerGame(sheet, server);
  const games = [game];
  let { isPlayingOn } = sheet;
  let dealerIndex = Math.max(0, game.roundCount - sheet.roundCount);
  let unseenCount = countUnseenRounds(sheet, server, cursor);
  for (const item of items) {
    if (item.kind === "rematch") {
      games.push((game = buildRematch(sheet)));
      [isPlayingOn, unseenCount] = [false, 0];
    } else if (item.saved && item.corrects) {
      // A newer state may include the edit already.
      correctRound(game, item, item.saved, server.sheetRevision <= sheet.revision);
      updateWinners(game, isPlayingOn);
    } else if (item.saved && unseenCount > 0) {
      game.rows.push({ ...buildRow(game.sides, item, item.saved), number: game.roundCount - --unseenCount });
    } else if (item.saved) {
      addRound(game, item, item.saved);
      updateWinners(game, isPlayingOn);
      isPlayingOn ||= game.isTied;
      dealerIndex++;
    }
    game.items.push(item);
  }
  const dealer = sheet.dealers[dealerIndex % sheet.dealers.length];
  game.deal = games.length > 1 ? dealer.rematchText : dealer.text;
  return games;
}

/**
 * @param {Sheet} sheet
 * @param {ServerState} server
 * @returns {Game}
 */
function buildServerGame(sheet, server) {
  const isSheetStale = server.sheetRevision > sheet.revision;
  const sides = sheet.sides.map((side) => {
    const seat = server.seats.find(({ id }) => id === side.seats[0]);
    return { ...side, total: isSheetStale && seat ? seat.total : side.total };
  });
  const isOver = isSheetStale ? !findOpenDraft(server) : sides.some(({ won }) => won);
  if (isSheetStale) {
    const leaders = findLeaders(sides);
    for (const side of sides) side.won = isOver && leaders.includes(side);
  }
  const roundCount = countServerRounds(sheet, server);
  const { table, rounds } = sheet;
  return { table, sides, rows: [...rounds], items: [], roundCount, isOver, isTied: false, deal: "" };
}

/**
 * @param {Sheet} sheet
 * @returns {Game}
 */
function buildRematch(sheet) {
  const sides = sheet.sides
    .filter(({ playing }) => playing)
    .map((side) => ({ ...side, total: 0, won: false }));
  const table = sheet.rematchTable ?? sheet.table;
  return { table, sides, rows: [], items: [], roundCount: 0, isOver: false, isTied: false, deal: "" };
}

/**
 * @param {Side[]} sides
 * @param {QueuedRound} item
 * @param {ScoredContent} saved
 * @returns {Row}
 */
function buildRow(sides, item, { entries, scores }) {
  const sideScores = sides.map(({ seats }) =>
    seats.some((seat) => seat in scores) ? sumNumbers(seats.map((seat) => scores[seat] ?? 0)) : null,
  );
  const seatOut = entries.find(({ content }) => content.wentOut)?.seat ?? 0;
  const sideOut = sides.findIndex(({ seats }) => seats.includes(seatOut));
  return { number: 0, scores: sideScores, sideOut: sideOut < 0 ? null : sideOut, item };
}

/**
 * @param {Game} game
 * @param {QueuedRound} item
 * @param {ScoredContent} saved
 */
function addRound(game, item, saved) {
  const row = buildRow(game.sides, item, saved);
  game.sides.forEach((side, index) => (side.total += row.scores[index] ?? 0));
  game.rows.push({ ...row, number: ++game.roundCount, totals: game.sides.map(({ total }) => total) });
}

/**
 * @param {Game} game
 * @param {QueuedRound} item
 * @param {ScoredContent} saved
 * @param {boolean} isSheetCurrent
 */
function correctRound({ rows, sides }, item, saved, isSheetCurrent) {
  const index = rows.findIndex(({ position }) => position === item.corrects?.position);
  const [original, edited] = [rows[index], buildRow(sides, item, saved)];
  if (!isSheetCurrent || !original || original.id !== item.corrects?.id) {
    rows.push({ ...edited, number: item.corrects?.number ?? 0 });
    return;
  }
  const originalScores = buildRow(sides, item, { ...saved, scores: item.corrects?.scores ?? {} }).scores;
  const differences = edited.scores.map((score, side) => (score ?? 0) - (originalScores[side] ?? 0));
  sides.forEach((side, sideIndex) => (side.total += differences[sideIndex]));
  const scores = original.scores.map((score, side) => (score === null ? null : score + differences[side]));
  const totals = original.totals?.map((total, side) => total + differences[side]);
  rows[index] = { ...edited, number: original.number, scores, totals };
}

/**
 * Returns null if the totals are newer than the rows, so that an earlier round never passes for the last.
 * @param {Game} game
 * @param {number} sideIndex
 */
export function getLastScore({ rows, sides, roundCount }, sideIndex) {
  const row = rows.filter(({ totals }) => totals).at(-1);
  const isCurrent = row?.number === roundCount && row.totals?.[sideIndex] === sides[sideIndex].total;
  return isCurrent ? (row.scores[sideIndex] ?? null) : null;
}

/** @param {Side[]} sides */
export function findLeaders(sides) {
  const contenders = sides.filter(({ playing }) => playing);
  const bestTotal = Math.max(...contenders.map(({ total }) => total));
  return contenders.filter(({ total }) => total === bestTotal);
}

/**
 * @param {Game} game
 * @param {boolean} isPlayingOn An earlier round met the end condition with a tie.
 */
function updateWinners(game, isPlayingOn) {
  const { target, roundLimit, sharesTies } = game.table;
  const leaders = findLeaders(game.sides);
  const isAtEnd =
    isPlayingOn || leaders[0].total >= (target ?? Infinity) || game.roundCount >= (roundLimit ?? Infinity);
  game.isTied = isAtEnd && leaders.length > 1 && !sharesTies;
  game.isOver = isAtEnd && !game.isTied;
  for (const side of game.sides) side.won = game.isOver && leaders.includes(side);
}
