import assert from "node:assert/strict";
import { test } from "node:test";

import { buildGames, getLastScore } from "../../scorekeeper/static/js/game/offline/games.js";
import {
  listDoubts,
  listPendingRules,
  narrowChoices,
  scoreEntry,
} from "../../scorekeeper/static/js/game/offline/scoring.js";

const TABLE = {
  values: { Ah: 15, Kd: 10, "4h": 4 },
  choices: {
    Ah: [
      { points: 15, neighbours: ["Kh"] },
      { points: 1, neighbours: ["2h"] },
    ],
  },
  limits: { score: [-100, 100], melded: [0, 100], hand: [0, 100], sum: [-100, 100] },
  target: 100,
  roundLimit: null,
  sharesTies: false,
  pointsApart: false,
  pendingRules: [
    { label: "Going out", affectsNetScores: false },
    { label: "Round won", affectsNetScores: true },
  ],
};

const buildEntry = (content, typed = []) => ({
  seat: 1,
  typed,
  content: { byPoints: false, table: [], hand: [], points: "", handPoints: "", adjustment: 0, ...content },
});
const buildPoints = (points) => buildEntry({ byPoints: true, points });
const buildSide = (seats, total = 0, playing = true) => ({ name: seats.join(), seats, total, playing });
const buildRound = (...points) => ({
  kind: "round",
  saved: { entries: [], scores: Object.fromEntries(points.map((score, index) => [index + 1, score])) },
});
const REMATCH = { kind: "rematch" };

function playGames(items, { table = {}, sides = [buildSide([1]), buildSide([2])], server, cursor } = {}) {
  const dealers = ["Ann", "Ben"].map((name) => ({ text: name, rematchText: name }));
  const sheet = { revision: 1, roundCount: 0, sides, rounds: [], dealers, table: { ...TABLE, ...table } };
  return buildGames(
    sheet,
    { sheetRevision: 1, seats: [], drafts: [{ number: 1 }], ...server },
    items,
    cursor,
  );
}

const listTotals = ({ sides }) => sides.map(({ total }) => total);
const listWinners = ({ sides }) => sides.filter(({ won }) => won).map(({ name }) => name);

test("each copy of a melded ace has its own answer, and an ace in hand has none", () => {
  const entry = buildEntry({ table: ["Ah", "Ah", "4h"], hand: ["Ah"], adjustment: 2 });
  const { total, questions } = scoreEntry(TABLE, entry, [[1, "Ah", 1, 1]]);
  assert.equal(total, 15 + 1 + 4 - 15 + 2);
  assert.deepEqual(questions, [{ seat: 1, card: "Ah", copy: 0 }]);
});

test("a value with no melded neighbour is offered only if some melds are not entered", () => {
  const entry = buildEntry({ table: ["Ah", "2h"] });
  const listValues = (...entries) => narrowChoices(TABLE, entries).choices.Ah.map(({ points }) => points);
  assert.deepEqual([listValues(entry), listValues(entry, buildPoints("5"))], [[1], [15, 1]]);
});

test("typed cards have no score", () => {
  assert.equal(scoreEntry(TABLE, buildEntry({}, [{ zone: "table", text: "4-7h" }]), []).total, null);
});

test("hand points are subtracted with either sign", () => {
  const entry = buildEntry({ byPoints: true, points: "30", handPoints: "-5" });
  assert.equal(scoreEntry({ ...TABLE, pointsApart: true }, entry, []).total, 25);
});

test("points, and then their sum, are compared with the limits", () => {
  const findDoubts = (...entries) =>
    listDoubts(
      TABLE,
      entries,
      entries.map((entry) => scoreEntry(TABLE, entry, [])),
    );
  assert.deepEqual(findDoubts(buildPoints("101")), [{ seat: 1, points: 101, limit: 100 }]);
  assert.deepEqual(findDoubts(buildPoints("60"), buildPoints("50")), [
    { seat: undefined, points: 110, limit: 100 },
  ]);
});

test("net scores wait only for the rules that affect them", () => {
  assert.deepEqual(listPendingRules(TABLE, [buildPoints("5")]), ["Round won"]);
  assert.deepEqual(listPendingRules(TABLE, [buildEntry({})]), ["Going out", "Round won"]);
});

test("partners share a total", () => {
  const [game] = playGames([buildRound(1, 2, 30, 40)], { sides: [buildSide([1, 3]), buildSide([2, 4], 5)] });
  assert.deepEqual(listTotals(game), [31, 47]);
});

test("a player who left neither wins nor joins the rematch", () => {
  const sides = [buildSide([1]), buildSide([2]), buildSide([3], 300, false)];
  const [game, rematch] = playGames([buildRound(100, 2), REMATCH], { sides });
  assert.deepEqual([listWinners(game), listTotals(rematch)], [["1"], [0, 0]]);
});

test("a tie is played on, even below the target, unless the win is shared", () => {
  assert.equal(playGames([buildRound(100, 100)])[0].isTied, true);
  assert.deepEqual(listWinners(playGames([buildRound(100, 100), buildRound(-9, -5)])[0]), ["2"]);
  assert.deepEqual(listWinners(playGames([buildRound(100, 100)], { table: { sharesTies: true } })[0]), [
    "1",
    "2",
  ]);
});

test("a fixed number of rounds ends the game, and a game with no end goes on", () => {
  const rounds = [buildRound(900, 1), buildRound(1, 1)];
  assert.equal(playGames(rounds.slice(0, 1), { table: { target: null, roundLimit: 2 } })[0].isOver, false);
  assert.equal(playGames(rounds, { table: { target: null, roundLimit: 2 } })[0].isOver, true);
  assert.equal(playGames(rounds, { table: { target: null } })[0].isOver, false);
});

test("the deal passes on through a rematch", () => {
  assert.equal(playGames([buildRound(100, 1), REMATCH])[1].deal, "Ben");
});

test("a round that the server may already have is not counted twice", () => {
  const seats = [1, 2].map((id) => ({ id, total: 10 }));
  const server = { sheetRevision: 2, seats, drafts: [{ number: 2 }] };
  const cursor = { baseCount: 0, matched: [], distinct: [] };
  const [game] = playGames([buildRound(10, 10), buildRound(1, 2)], { server, cursor });
  assert.deepEqual([listTotals(game), game.roundCount], [[11, 12], 2]);
});

test("the last score is that of the latest queued round", () => {
  const [game] = playGames([buildRound(10, 20), buildRound(5, -3)]);
  assert.deepEqual([getLastScore(game, 0), getLastScore(game, 1)], [5, -3]);
});

test("there is no last score while the totals are newer than the rows", () => {
  const rows = [{ number: 1, scores: [10], totals: [10] }];
  const getScore = (total, roundCount) => getLastScore({ rows, sides: [{ total }], roundCount }, 0);
  assert.deepEqual([getScore(10, 1), getScore(10, 2), getScore(15, 1)], [10, null, null]);
});
