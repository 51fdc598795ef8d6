// Changes to the queue: entering, saving, correcting, undoing and deleting rounds, and starting a rematch.
import { askQuestion } from "../dialogs.js";
import { getText } from "../dom.js";
import { createOperationId } from "../outbox.js";
import { getState, getView, isLocal, navigate, notifyListeners } from "../store.js";
import { getData } from "./data.js";
import {
  findGame,
  findSeedDraft,
  getBlankDraftId,
  getDecisions,
  getGames,
  isUnreachable,
  needsProvisionalReview,
  serverDraftDecisions,
} from "./drafts.js";
import { countServerRounds, findOpenDraft } from "./games.js";
import {
  findRound,
  getNextOrder,
  getOrderBefore,
  listItems,
  removeItem,
  storeCursor,
  storeItem,
} from "./queue.js";
import { cancelRetraction, queueRetraction } from "./retractions.js";
import { joinVersions, reviewEntries } from "./review.js";

/** @import {Draft, Operation} from "../types.js" */
/** @import {Answer, Item, QueuedRound, RoundContent, ScoredContent} from "./types.js" */
/** @typedef {{acknowledgedIds: string[], closedId?: number}} Progress `closedId` is a draft that has closed. */

/** @param {Item} item */
function appendItem(item) {
  if (!listItems().length) {
    const { server } = getState();
    const openDraft = findOpenDraft(server);
    const baseCount = openDraft ? openDraft.number - 1 : countServerRounds(getData().sheet, server);
    storeCursor({ firstRound: openDraft?.id ?? null, baseCount, matched: [], distinct: [] });
  }
  storeItem(item);
}

/**
 * @param {string} id
 * @param {number} draftId
 * @returns {QueuedRound}
 */
const createRound = (id, draftId) => ({ kind: "round", id, order: getNextOrder(), draftId });

/**
 * @param {Draft} draft
 * @returns {RoundContent}
 */
function readContent(draft) {
  const item = findRound(draft.id);
  const storedEntries = (item?.draft ?? item?.saved)?.entries;
  const serverDraft = getState().server.drafts.find(({ id }) => id === draft.id);
  const serverEntries = (serverDraft ?? (item ? undefined : findSeedDraft()))?.entries;
  const entries = draft.entries.map(({ seat, content, typed, version }, index) => {
    const base = serverEntries?.[index].current.version ?? storedEntries?.[index].base;
    return { seat, content, typed, version, base };
  });
  return { entries, ...getDecisions(draft.id) };
}

/**
 * Returns undefined if the review still has something to show.
 * @param {Draft} draft
 * @param {boolean} hasSeenReview Saving from the review also accepts its warnings.
 * @returns {ScoredContent | undefined}
 */
function scoreContent(draft, hasSeenReview) {
  const content = readContent(draft);
  if (!draft.entries.every((entry) => entry.content.done)) return undefined;
  if (hasSeenReview) content.acceptedVersions = joinVersions(draft.entries);
  if (needsProvisionalReview(draft)) {
    const { goingOutConflicts, questions, doubts } = reviewEntries(
      findGame(getGames(), draft.id).table,
      draft.entries,
      content,
    );
    if (goingOutConflicts.length || questions.length || doubts.length) return undefined;
  }
  const scores = draft.entries.map(({ seat, points, isStale }) => [seat, isStale ? null : points]);
  return { ...content, scores: Object.fromEntries(scores) };
}

/**
 * Earlier answers to the server's questions were about the earlier content.
 * @param {QueuedRound} item
 * @param {ScoredContent} saved
 * @returns {QueuedRound}
 */
function withSavedContent({ kind, id, order, draftId, superseded, corrects, sentVersions = [] }, saved) {
  const submissionId = createOperationId();
  const fields = { kind, id, order, draftId, superseded, corrects };
  return { ...fields, saved, submissionId, sentVersions: [...sentVersions, submissionId] };
}

/**
 * @param {Draft} draft
 * @param {Operation} operation The last one for `draft`, whose entries already reflect all of them.
 * @returns {boolean} Whether the draft has closed.
 */
function storeLocalDraft(draft, operation) {
  const item = findRound(draft.id) ?? createRound(createOperationId(), draft.id);
  const saved = operation.kind === "save-round" && scoreContent(draft, Boolean(operation.digest));
  if (operation.kind === "abandon-correction") storeItem({ ...item, draft: undefined });
  else if (saved) storeItem({ ...withSavedContent(item, saved), previous: item.saved });
  else storeItem({ ...item, draft: readContent(draft) });
  if (saved) cancelRetraction(item);
  return Boolean(saved) || operation.kind === "abandon-correction";
}

/**
 * Replaces the operations on the server's open round, up to a Save that got no answer, with a queued round.
 * @param {Draft} draft
 * @param {Operation[]} operations
 * @returns {Progress}
 */
function queueServerDraft(draft, operations) {
  const save = operations.find(({ kind }) => kind === "save-round");
  const [head] = listItems();
  const reviewed = head?.kind === "round" && head.reviewRound === draft.id ? head : undefined;
  if (save?.kind !== "save-round" || (head && !reviewed)) return { acknowledgedIds: [] };
  const saved = scoreContent(draft, Boolean(save.digest));
  if (!saved) return { acknowledgedIds: [save.id] };
  const replaced = operations.filter(
    ({ kind }) => kind === "save-round" || kind.match(/-entry|-card|answer-/),
  );
  const superseded = replaced.map(({ id }) => id);
  // Its id is the operation's, so two tabs that both hold the operation store one round.
  const item = reviewed ?? createRound(save.id, getBlankDraftId());
  const sentVersions = [...(item.sentVersions ?? []), ...saved.entries.map(({ version }) => version)];
  appendItem(withSavedContent({ ...item, superseded, sentVersions }, saved));
  serverDraftDecisions.delete(draft.id);
  return { acknowledgedIds: superseded, closedId: draft.id };
}

/** Removes an edit of the server's last round that was opened, and left with no change. */
export function removeUnusedEdit() {
  const [item] = listItems();
  const isUnused = item?.kind === "round" && item.corrects && !item.submissionId && !item.draft;
  if (isUnused && item.draftId !== getState().route.round && !document.hidden) removeItem(item);
}

/** @returns {Progress} Moves into the queue whatever the pending operations mean for it. */
export function applyPendingOperations() {
  const { pending } = getState();
  const superseded = listItems().flatMap((item) => (item.kind === "round" && item.superseded) || []);
  const duplicateIds = pending.map(({ id }) => id).filter((id) => superseded.includes(id));
  if (duplicateIds.length) return { acknowledgedIds: duplicateIds };
  for (const draft of getView().drafts) {
    const operations = pending.filter((operation) => "round" in operation && operation.round === draft.id);
    if (!operations.length) continue;
    if (draft.id < 0) {
      const isClosed = storeLocalDraft(draft, operations[operations.length - 1]);
      return { acknowledgedIds: operations.map(({ id }) => id), closedId: isClosed ? draft.id : undefined };
    }
    if (!draft.correcting && isUnreachable()) {
      const progress = queueServerDraft(draft, operations);
      if (progress.acknowledgedIds.length) return progress;
    }
  }
  return { acknowledgedIds: pending.filter(isLocal).map(({ id }) => id) };
}

/** @param {{answers?: Answer[], clearsAnswers?: boolean, acceptsWarnings?: boolean, deletesRound?: boolean}} decision */
export function applyDecision({ answers = [], clearsAnswers, acceptsWarnings, deletesRound }) {
  const { draft } = getView();
  if (!draft) return;
  const item = findRound(draft.id);
  if (item && deletesRound) {
    const deleteRound = () => (queueRetraction(item), removeItem(item), navigate({}));
    return askQuestion(getText("deleteQuestion", { number: draft.number }), [
      [getText("deleteRound"), deleteRound],
      [getText("cancel")],
    ]);
  }
  const content = readContent(draft);
  content.answers = clearsAnswers ? [] : [...content.answers, ...answers];
  if (acceptsWarnings) content.acceptedVersions = joinVersions(draft.entries);
  if (item) storeItem({ ...item, draft: content });
  else serverDraftDecisions.set(draft.id, content);
  notifyListeners();
}

/** Opens the server's last round. Its edit goes first, because it may decide whether the game has ended. */
export function editLastRound() {
  const { lastRound } = getData().sheet;
  if (!lastRound) return;
  const { id, position, scores, answers } = lastRound;
  let item = listItems().find((other) => other.kind === "round" && other.corrects?.position === position);
  if (item?.kind !== "round") {
    const entries = lastRound.entries.map((entry) => ({ ...entry, version: "" }));
    item = {
      ...createRound(createOperationId(), -id),
      order: (listItems()[0]?.order ?? 1) - 1,
      saved: { entries, answers, scores },
      corrects: { id, position, number: getData().sheet.roundCount, scores },
    };
    appendItem(item);
  }
  navigate({ round: item.draftId });
}

/** @returns {Item | undefined} The item that Undo reverses: the last correction, or else the last item. */
export function findUndoableItem() {
  const finished = listItems().filter(
    (item) => item.kind === "rematch" || (item.corrects ? item.previous : item.saved),
  );
  /** @param {Item} item */
  const getChangeId = (item) => (item.kind === "round" && item.submissionId) || item.id;
  const [newest] = [...finished].sort((first, second) => (getChangeId(first) < getChangeId(second) ? 1 : -1));
  const item = newest?.kind === "round" && newest.previous ? newest : finished.at(-1);
  return item?.kind === "round" && item.reviewRound ? undefined : item;
}

/** @param {Item} item As on the server, an undone round is open again, with its entries. */
export function undoItem(item) {
  if (item.kind === "rematch") removeItem(item);
  else if (item.previous) storeItem(withSavedContent(item, item.previous));
  else {
    queueRetraction(item);
    storeItem({ ...item, saved: undefined, draft: item.draft ?? item.saved });
  }
  notifyListeners();
}

/**
 * A round that was begun but not saved comes after the rematch, so that it cannot block the queue.
 * @param {boolean} endsGame
 */
export function queueRematch(endsGame) {
  const unsaved = listItems().find((item) => item.kind === "round" && item.draft && !item.saved);
  const order = unsaved ? getOrderBefore(unsaved) : getNextOrder();
  appendItem({ kind: "rematch", id: createOperationId(), order, endsGame });
  notifyListeners();
}
