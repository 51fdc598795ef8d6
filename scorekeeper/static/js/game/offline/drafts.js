// Presents queued rounds to the pad as drafts, and applies the pad's operations to them.
import { getFailure } from "../connection.js";
import { BLANK_CONTENT } from "../blank_content.js";
import { clientId } from "../outbox.js";
import { selectView } from "../reducer.js";
import { getState } from "../store.js";
import { getData } from "./data.js";
import { buildGames, findOpenDraft } from "./games.js";
import { findRound, getCursor, listItems } from "./queue.js";
import { addProvisionalReview } from "./review.js";

/** @import {Draft, StoredDraft, View} from "../types.js" */
/** @import {Answer, Decisions, Game, QueuedEntry, QueuedRound} from "./types.js" */

/** @type {Map<number, Decisions>} By id, for the server's drafts. Those of queued rounds are stored. */
export const serverDraftDecisions = new Map();
/** The id of the next round, which is stored only once something has been entered. */
let blankDraftId = -Date.now();

export const getGames = () => buildGames(getData().sheet, getState().server, listItems(), getCursor());

/** Returns whether the server is unreachable, as opposed to having revoked this page's link. */
export const isUnreachable = () => !["", "linkReplaced"].includes(getFailure());

/** Returns an id that no queued round has. */
export function getBlankDraftId() {
  while (findRound(blankDraftId)) blankDraftId--;
  return blankDraftId;
}

/**
 * @param {Game[]} games
 * @param {number} draftId
 */
export function findGame(games, draftId) {
  const item = findRound(draftId);
  return games.find(({ items }) => item && items.includes(item)) ?? games[draftId > 0 ? 0 : games.length - 1];
}

/**
 * @param {number} draftId
 * @returns {Decisions}
 */
export function getDecisions(draftId) {
  const item = findRound(draftId);
  const stored = item?.draft ?? item?.saved ?? serverDraftDecisions.get(draftId);
  if (stored) return { answers: stored.answers, acceptedVersions: stored.acceptedVersions };
  // The user may have answered a question of the server's review after the signal went.
  const answers = getState().pending.flatMap((operation) => {
    const { kind, round, seat, card, copy, points } = /** @type {Record<string, unknown>} */ (operation);
    return kind === "answer-question" && round === draftId ? [[seat, card, copy, points]] : [];
  });
  return { answers: /** @type {Answer[]} */ (answers) };
}

/** Returns the server's open round if the next round continues it, because the queue has only an edit. */
export const findSeedDraft = () =>
  listItems().every((item) => item.kind === "round" && item.corrects)
    ? findOpenDraft(getState().server)
    : undefined;

/**
 * @param {Game[]} games
 * @returns {QueuedEntry[]} In clockwise order, each in the mode that its player last used.
 */
function buildBlankEntries(games) {
  const { sheet } = getData();
  const { server } = getState();
  const seed = findSeedDraft();
  const seedEntries = selectView(getState()).drafts.find(({ id }) => id === seed?.id)?.entries;
  if (seedEntries)
    return seedEntries.map(({ seat, content, typed }) => ({ seat, content, typed, version: "" }));
  const lastEntries = games
    .flatMap(({ rows }) => rows.flatMap(({ item }) => item?.saved ?? []))
    .at(-1)?.entries;
  const playingSeats = server.seats.filter(({ id }) => sheet.dealers.some(({ seat }) => seat === id));
  return playingSeats.map(({ id }) => {
    const byPoints = lastEntries?.find(({ seat }) => seat === id)?.content.byPoints;
    const content = { ...BLANK_CONTENT, byPoints: byPoints ?? sheet.pointsSeats.includes(id) };
    return { seat: id, content, typed: [], version: "" };
  });
}

/**
 * @param {Game} game
 * @param {number} id
 * @param {QueuedEntry[]} entries
 * @param {QueuedRound} [item]
 * @returns {StoredDraft}
 */
function buildDraft(game, id, entries, item) {
  const row = game.rows.find((other) => item && other.item === item);
  const { decks, jokers, pointsApart, allAtOnce } = game.table;
  const storedEntries = entries.map(({ seat, content, typed, version }) => {
    const sideIndex = game.sides.findIndex(({ seats }) => seats.includes(seat));
    const side = game.sides[sideIndex];
    const savedScore = (row?.totals && row.scores[sideIndex]) ?? 0;
    return {
      seat,
      current: { version, author: clientId, content, typed, score: "", points: 0, panel: "" },
      alternatives: [],
      forgiven: false,
      prompt: "",
      promptZone: /** @type {const} */ ("table"),
      totalBefore: side?.seats.length === 1 ? side.total - savedScore : null,
    };
  });
  const review = { digest: "", askedSeat: null, blockerCount: 0, review: "" };
  const number = row?.number ?? game.roundCount + 1;
  const options = { decks, jokers, pointsApart, allAtOnce };
  return { id, number, correcting: Boolean(row), entries: storedEntries, ...options, ...review };
}

/**
 * Returns the open round, and the corrections that have been changed or that the route names.
 * @param {Game[]} games
 * @param {number | undefined} routeRound
 */
export function buildLocalDrafts(games, routeRound) {
  if (!listItems().length) return [];
  const corrections = games.flatMap((game) =>
    game.rows.flatMap(({ item }) => {
      if (!item?.saved || item.reviewRound || !(item.draft || item.draftId === routeRound)) return [];
      return [buildDraft(game, item.draftId, (item.draft ?? item.saved).entries, item)];
    }),
  );
  const game = games[games.length - 1];
  if (game.isOver) return corrections;
  const [item] = game.items.flatMap((other) =>
    other.kind === "round" && other.draft && !other.saved ? [other] : [],
  );
  const entries = item?.draft?.entries ?? buildBlankEntries(games);
  return [buildDraft(game, item?.draftId ?? getBlankDraftId(), entries), ...corrections];
}

/** @param {Draft} draft Returns whether the server's scores and review are missing or out of date. */
export function needsProvisionalReview(draft) {
  if (draft.id < 0) return true;
  if (draft.correcting || !isUnreachable()) return false;
  return getState().pending.some(
    (operation) =>
      operation.kind !== "claim-seat" && operation.kind !== "save-round" && operation.round === draft.id,
  );
}

/**
 * While there is a queue, the server's open round is behind it, and is shown only for its review.
 * @param {View} view
 * @returns {View}
 */
export function decorateView(view) {
  const [head] = listItems();
  if (!head && !isUnreachable()) return view;
  const games = getGames();
  const reviewRound = head?.kind === "round" ? head.reviewRound : undefined;
  const hiddenId = head && findOpenDraft(getState().server)?.id;
  const drafts = view.drafts
    .filter(({ id }) => id !== hiddenId || id === reviewRound)
    .map((draft) =>
      needsProvisionalReview(draft)
        ? addProvisionalReview(draft, findGame(games, draft.id), getDecisions(draft.id))
        : draft,
    );
  const draft = drafts.find(({ id }) => id === view.draft?.id);
  return {
    ...view,
    drafts,
    openDraft: drafts.find(({ id, correcting }) => !correcting && id !== hiddenId),
    draft,
    entry: draft?.entries.find(({ seat }) => seat === view.entry?.seat),
  };
}
