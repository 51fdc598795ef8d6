// Offline play. Rounds that the server cannot save are queued on this client, and submitted when it is back.
import { connection, gameUrl, getFailure } from "../connection.js";
import { announceMarked, findTarget, getElement, needsRender, texts } from "../dom.js";
import { isStorageAvailable, removeOperations } from "../outbox.js";
import { dispatch, extendStore, getState, navigate, notifyListeners } from "../store.js";
import { listChanges, storeChanges } from "./changes.js";
import { getData, refreshData, removeStoredData, setData } from "./data.js";
import { deliverQueue, getBlocker } from "./delivery.js";
import { buildLocalDrafts, decorateView, getGames, isUnreachable } from "./drafts.js";
import {
  applyDecision,
  applyPendingOperations,
  editLastRound,
  queueRematch,
  removeUnusedEdit,
} from "./editing.js";
import { buildElement, createStyle } from "./elements.js";
import { findOpenDraft } from "./games.js";
import { showPageCopy } from "./page_copies.js";
import { buildQuestions } from "./questions.js";
import { adoptQueue, listItems, loadQueue } from "./queue.js";
import { buildScoreboard } from "./scoreboard.js";

/** @import {OfflineData} from "./types.js" */

const questionList = buildElement("div.stack", { id: "queue-questions" });
/** @type {WeakMap<Element, Element[]>} By scoreboard, the server's elements that the provisional ones replace. */
const serverElements = new WeakMap();

/** Updates the store's local drafts. Returns whether it has dispatched, which runs every listener. */
function synchronizeDrafts() {
  removeUnusedEdit();
  const { acknowledgedIds, closedId } = applyPendingOperations();
  const state = getState();
  let { route } = state;
  const openDraft = findOpenDraft(state.server);
  if (closedId && closedId === route.round) route = {};
  // The queue has drained while the user had its next round open, still blank.
  const isOnBlankDraft = state.localDrafts.some(({ id, correcting }) => id === route.round && !correcting);
  if (isOnBlankDraft && openDraft && !listItems().length) route = { ...route, round: openDraft.id };
  const localDrafts = buildLocalDrafts(getGames(), route.round);
  if (!acknowledgedIds.length && JSON.stringify(localDrafts) === JSON.stringify(state.localDrafts))
    return false;
  removeOperations(acknowledgedIds);
  dispatch({ type: "stored-locally", localDrafts, acknowledgedIds, route });
  return true;
}

function renderScoreboard() {
  const root = getElement(".scoreboard");
  const isBehind = getState().server.sheetRevision > Number(root.dataset.sheetRevision);
  const games = listItems().length || (isBehind && getFailure()) ? getGames() : undefined;
  const alerts = getElement("#alerts");
  if (questionList.parentNode !== root) alerts.before(questionList);
  if (needsRender(questionList, JSON.stringify([getBlocker(), listChanges(), listItems()]))) {
    questionList.replaceChildren(...buildQuestions().flatMap((panel) => panel || []));
    if (questionList.childElementCount) announceMarked(questionList);
  }
  if (!needsRender(root, games && JSON.stringify([games, isStorageAvailable]))) return;
  const shown = [...root.children].filter((child) => !child.matches("header, #alerts, #queue-questions"));
  if (!serverElements.has(root)) serverElements.set(root, shown);
  const hadFocus = shown.some((element) => element.contains(document.activeElement));
  for (const element of shown) element.remove();
  root.append(...(games ? buildScoreboard(games) : (serverElements.get(root) ?? [])));
  if (hadFocus) getElement("#board h1").focus({ preventScroll: true });
  if (!getState().route.round) announceMarked(root);
}

function handleUpdate() {
  if (synchronizeDrafts()) return;
  renderScoreboard();
  refreshData();
  // Delivery dispatches, so it waits until the other listeners have run.
  setTimeout(deliverQueue);
}

function reloadQueue() {
  loadQueue();
  notifyListeners();
}

/** @param {Event} event A click or a submission, or the "unreachable" event of link_guard.js. */
function handleNavigation(event) {
  if (event.type !== "unreachable" && !isUnreachable()) return;
  const [href] = findTarget(event, "a")?.getAttribute("href")?.split("#") ?? [];
  const { sheet } = getData();
  const lastRound = getState().server.sheetRevision > sheet.revision ? null : sheet.lastRound;
  const copy = href?.startsWith(gameUrl) && getData().pages?.[href.slice(gameUrl.length)];
  if (copy) {
    event.preventDefault();
    showPageCopy(copy, href === `${gameUrl}rounds/${lastRound?.position}/` ? editLastRound : undefined);
  } else if (href === gameUrl) {
    event.preventDefault();
    /** @type {HTMLDialogElement} */ (getElement("#menu")).close();
    navigate({});
  } else if (event.type !== "click" && findTarget(event, "form.rematch")) {
    event.preventDefault();
    queueRematch(false);
  } else if (event.type !== "click" && lastRound?.isUndoable && findTarget(event, 'form[action*="/undo/"]')) {
    // Undo would reopen that round with its entries, and so does an edit.
    event.preventDefault();
    editLastRound();
  }
}

/** @param {Event} event Without a service worker, Back or a reload ends on the browser's error page. */
function confirmLeaving(event) {
  const hasProbeSucceeded = document.body.hasAttribute("aria-busy");
  const cannotReturn = isUnreachable() && !navigator.serviceWorker?.controller && !hasProbeSucceeded;
  if (listItems().length && (cannotReturn || !isStorageAvailable)) event.preventDefault();
}

/** @param {OfflineData} data */
export function startOfflinePlay(data) {
  setData(data);
  Object.assign(texts, data.texts);
  document.head.append(createStyle(data.styles));
  loadQueue();
  if (history.state?.queue) {
    adoptQueue(history.state.queue);
    storeChanges(history.state.changes);
    history.replaceState(null, "");
  }
  extendStore(decorateView, handleUpdate);
  addEventListener("storage", ({ key }) => key?.startsWith("queued ") && reloadQueue());
  for (const type of ["visibilitychange", "pageshow"]) addEventListener(type, reloadQueue);
  addEventListener("beforeunload", confirmLeaving);
  for (const type of ["click", "submit", "unreachable"]) document.addEventListener(type, handleNavigation);
  getElement("#findings").addEventListener("click", (event) => {
    const { decision } = findTarget(event, "[data-decision]")?.dataset ?? {};
    if (decision) applyDecision(JSON.parse(decision));
  });
  connection.addEventListener("status", () => {
    if (getFailure() === "linkReplaced") removeStoredData();
    if (!getFailure()) document.querySelector("[aria-labelledby=unreachable-title]")?.remove();
  });
  notifyListeners();
}
