// Submits the queue to the server, one item at a time. An outcome that needs the user blocks the rest.
import { buildPut } from "../commands.js";
import { gameUrl, getFailure, reportStatus } from "../connection.js";
import { hasInput } from "../content.js";
import { getElement, getText } from "../dom.js";
import { fetchOfflineData } from "../offline_loader.js";
import { gameKey, isStorageAvailable, limits, postJson, writeStorage } from "../outbox.js";
import { selectView } from "../reducer.js";
import { dispatch, getState, navigate, notifyListeners, receiveState } from "../store.js";
import { listChanges, recordChanges, storeChanges } from "./changes.js";
import { getData } from "./data.js";
import { countUnseenRounds, findOpenDraft } from "./games.js";
import { getCursor, listItems, loadQueue, moveQueue, removeItem, storeCursor, storeItem } from "./queue.js";
import { joinVersions } from "./review.js";

/** @import {Item, Outcome, QueuedRound, RoundContent, SubmissionResponse} from "./types.js" */

const RETRY_DELAY_MS = 1500;
const REPLACED_LINK_RETRY_DELAY_MS = 10_000;

let isSubmitting = false;
/** @type {{itemId: string, conditions: string, outcome: Outcome} | undefined} */
let blocker;

/** Returns the outcome that blocks the first item, if there is one. */
export const getBlocker = () =>
  blocker && blocker.itemId === listItems()[0]?.id ? blocker.outcome : undefined;
export const clearBlocker = () => (blocker = undefined);

/** @param {Item} item Returns a value that changes whenever submitting `item` might have another outcome. */
function getConditions(item) {
  const { server } = getState();
  const openDigest = getBlocker()?.kind === "conflict" && findOpenDraft(server)?.digest;
  return JSON.stringify([item, getCursor(), server.sheetRevision, server.corrections, openDigest]);
}

/** @param {Item} item A rematch loads another page, so it waits while any round is on the screen. */
function isInUse(item) {
  const { round } = getState().route;
  return item.kind === "rematch" ? Boolean(round) : Boolean(item.draft) || item.draftId === round;
}

/** @param {Item} item */
function postItem(item) {
  if (item.kind === "rematch") return postJson(gameUrl, "offline/rematch/", { endsGame: item.endsGame });
  const { entries = item.retracted ?? [], answers, acceptedVersions } = item.saved ?? {};
  return postJson(gameUrl, "offline/round/", {
    id: item.submissionId,
    entries,
    answers,
    cursor: getCursor(),
    corrects: item.corrects?.id,
    retracts: Boolean(item.retracted),
    earlierVersions: item.sentVersions?.filter(Boolean).slice(-limits.maxBatchSize),
    acceptsWarnings: acceptedVersions === joinVersions(entries),
    omitsAbsent: item.omitsAbsent,
    resolution: item.resolution,
    superseded: item.superseded?.slice(0, limits.maxBatchSize),
  });
}

/**
 * Removes `item`, which is now the server's round at `position`.
 * @param {Item} item
 * @param {number} position
 */
export function settleItem(item, position) {
  const cursor = getCursor();
  const isEdit = item.kind === "round" && item.corrects;
  if (cursor && !isEdit) storeCursor({ ...cursor, matched: [...cursor.matched, position] });
  removeItem(item);
}

/**
 * @template {RoundContent} T
 * @param {T | undefined} content
 * @param {Record<number, number>} seatIds
 * @returns {T | undefined}
 */
function mapSeats(content, seatIds) {
  if (!content) return undefined;
  const mapSeat = (/** @type {number} */ seat) => seatIds[seat] ?? seat;
  const scores = Object.entries(("scores" in content && content.scores) || {});
  return {
    ...content,
    entries: content.entries.map((entry) => ({ ...entry, seat: mapSeat(entry.seat), base: undefined })),
    answers: content.answers.map(([seat, ...rest]) => [mapSeat(seat), ...rest]),
    scores: Object.fromEntries(scores.map(([seat, score]) => [mapSeat(Number(seat)), score])),
  };
}

/**
 * Continues on the rematch's own page, with the rest of the queue.
 * @param {Outcome & {kind: "rematch-started"}} outcome
 * @returns {Promise<boolean>} False if the signal has gone again, so that the page must stay.
 */
async function openRematch({ url, storageKey, seats }) {
  const data = await fetchOfflineData(url);
  loadQueue();
  const [head, ...laterItems] = listItems();
  if (!data || head?.kind !== "rematch" || isInUse(head)) return false;
  const queue = laterItems.map((item) => {
    if (item.kind === "rematch") return item;
    const [saved, previous] = [item.saved, item.previous].map((content) => mapSeats(content, seats));
    return {
      ...item,
      saved,
      previous,
      draft: mapSeats(item.draft, seats),
      resolution: undefined,
      corrects: undefined,
    };
  });
  const prefix = `${getText("earlierGame")} · `;
  const changes = listChanges().map((sentence) =>
    sentence.startsWith(prefix) ? sentence : prefix + sentence,
  );
  writeStorage(`offline ${storageKey}`, { ...data, pages: { "rules/": getData().pages?.["rules/"] } });
  storeChanges(changes, storageKey, url);
  storeChanges([], gameKey, gameUrl);
  moveQueue(queue, storageKey, url);
  // A tap before the next page has loaded would start a queue for the game that has ended.
  getElement("#game").hidden = true;
  history.replaceState(isStorageAvailable ? null : { queue, changes }, "", url);
  location.reload();
  return true;
}

/**
 * @param {Item} item
 * @param {Outcome} outcome
 * @param {string} conditions
 */
function applyOutcome(item, outcome, conditions) {
  loadQueue();
  const [head] = listItems();
  // The user may have changed the round while its request was in flight. The next submission then decides.
  if (JSON.stringify(head) !== JSON.stringify(item) || isInUse(head)) return;
  if (outcome.kind === "retracted") return removeItem(item);
  if (item.kind === "round" && outcome.kind === "saved") {
    recordChanges(item, outcome);
    return settleItem(item, outcome.position);
  }
  if (item.kind === "round") {
    storeItem({ ...item, reviewRound: outcome.kind === "in-review" ? outcome.round : undefined });
  }
  blocker = { itemId: item.id, conditions, outcome };
}

/** @param {Item} item */
async function submitItem(item) {
  isSubmitting = true;
  const conditions = getConditions(item);
  /** @type {{status: number, response?: SubmissionResponse}} */
  const { status, response } = await postItem(item);
  if (response?.outcome.kind === "rematch-started") {
    if (await openRematch(response.outcome)) return;
  } else if (response) {
    await receiveState(response.state);
    applyOutcome(item, response.outcome, conditions);
  }
  reportStatus("submission", status);
  const isAnswered = response && response.outcome.kind !== "rematch-started";
  const delayMs = status === 404 ? REPLACED_LINK_RETRY_DELAY_MS : RETRY_DELAY_MS;
  if (!isAnswered) await new Promise((resolve) => setTimeout(resolve, delayMs));
  isSubmitting = false;
  notifyListeners();
}

/** @param {QueuedRound} item An unfinished round goes on as the server's open round, where all can see it. */
function handOverDraft(item) {
  const { server, route } = getState();
  const draft = selectView(getState()).drafts.find(({ id }) => id === findOpenDraft(server)?.id);
  const entries = item.draft?.entries ?? [];
  // After other clients have gone on, it may be any of their rounds, so it stays here until it is saved.
  if (!draft || countUnseenRounds(getData().sheet, server, getCursor())) {
    if (entries.some((entry) => hasInput(entry) || entry.content.adjustment) || route.round === item.draftId)
      return;
    removeItem(item);
    return notifyListeners();
  }
  const operations = entries.flatMap(({ seat, content, typed, version }) => {
    const entry = draft.entries.find((other) => other.seat === seat);
    return entry && version ? [buildPut(draft, entry, content, typed)] : [];
  });
  isSubmitting = true;
  dispatch({ type: "queued", operations });
  removeItem(item);
  isSubmitting = false;
  navigate(route.round === item.draftId ? { ...route, round: draft.id } : route);
}

export function deliverQueue() {
  if (isSubmitting) return;
  const items = listItems();
  const [head] = items;
  if (!head || isInUse(head)) {
    reportStatus("submission", 200);
    if (items.length === 1 && head.kind === "round" && !head.saved && !getFailure()) handOverDraft(head);
    return;
  }
  // Decisions about the open round precede it. A hidden tab leaves the queue to the visible one.
  if (document.hidden || getState().pending.length) return;
  if (getBlocker() && blocker?.conditions === getConditions(head)) return reportStatus("submission", 200);
  submitItem(head);
}
