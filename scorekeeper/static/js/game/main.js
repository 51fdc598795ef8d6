// The game's page: switches between the scoreboard, the pad and the review, and starts the store.
import "./deck.js";
import "./keypad.js";
import "./pad.js";
import "./standings.js";
import "./toolbar.js";
import { getName, getRoute, openCurrentRound } from "./commands.js";
import { connection, describeFailure, gameUrl, getFailure, sendRequest } from "./connection.js";
import { showToast } from "./dialogs.js";
import {
  announceMarked,
  createElement,
  findTarget,
  getElement,
  getText,
  needsRender,
  setText,
} from "./dom.js";
import { hasQueuedRounds, loadOfflinePlay, watchForOfflinePlay } from "./offline_loader.js";
import { clientId, gameKey, isStorageAvailable, isTransient, listStorageKeys } from "./outbox.js";
import { openDraftById } from "./review.js";
import { initializeSeat } from "./seats.js";
import { getState, navigate, startStore, subscribe, subscribeToOutcomes } from "./store.js";

/** @import {Draft, View} from "./types.js" */

const roundSection = getElement("#round");
let isKeyboardInUse = false;
let hasStarted = false;
/** The correction on the screen, unless this client has asked to close it. */
let watchedCorrectionId = 0;

/** @param {View} view */
function renderScoreboardExtras({ drafts, openDraft }) {
  const modified = getState().server.corrections;
  const isUnsent = (/** @type {Draft} */ draft) =>
    draft.correcting && (draft.isStale || draft.id < 0) && !modified.some(({ id }) => id === draft.id);
  const corrections = [...modified, ...drafts.filter(isUnsent)];
  const list = getElement("#corrections");
  if (needsRender(list, corrections.map(({ id, number }) => [id, number]).join())) {
    list.hidden = !corrections.length;
    const buttons = corrections.map(({ id, number }) =>
      createElement("button", { onclick: () => openDraftById(id) }, getText("finishCorrection", { number })),
    );
    list.replaceChildren(...buttons);
  }
  // The scoreboard is older than the state if it could not be fetched.
  const scoreButton = document.querySelector(".scoreboard #score-round");
  if (scoreButton && openDraft) setText(scoreButton, getText("scoreRound", { number: openDraft.number }));
  const entries = openDraft?.entries ?? [];
  const count = entries.filter(({ content }) => content.done).length;
  setText(getElement("#progress"), count ? getText("progress", { count, total: entries.length }) : "");
  const [alerts, alertsHtml] = [getElement("#alerts"), getState().server.alerts];
  if (needsRender(alerts, alertsHtml)) {
    alerts.innerHTML = alertsHtml;
    if (alertsHtml) announceMarked(alerts);
  }
}

/** @param {View} view */
function renderScreen({ draft, entry, zone }) {
  getElement("#board").hidden = Boolean(draft);
  roundSection.hidden = !draft;
  const mode = entry?.content.byPoints ? "by-points" : "by-cards";
  roundSection.className = entry ? `${mode} ${zone}-zone${entry.isLocked ? " locked" : ""}` : "reviewing";
  // For double_tap.js: the same button for the next player is another button.
  roundSection.dataset.scope = String(entry?.seat);
  if (draft) {
    const { number } = draft;
    setText(
      getElement("#title"),
      entry ? getText("padTitle", { number, name: getName(entry) }) : getText("round", { number }),
    );
  }
  const promise = getFailure() === "linkReplaced" ? "" : getText(isStorageAvailable ? "stored" : "notStored");
  setText(getElement("#connection"), getFailure() && `${describeFailure()} ${promise}`);
  if (!needsRender(roundSection, [draft?.id, entry?.seat, roundSection.className].join()) || !hasStarted)
    return;
  scrollTo(0, 0);
  const heading = draft ? "#title" : "#board h1";
  const isOnDeck = isKeyboardInUse && entry && !entry.content.byPoints;
  getElement(isOnDeck ? '#deck [tabindex="0"]' : heading).focus({ preventScroll: true });
}

/** @param {View} view Leaves a round that has closed, and opens one that has a new question for this client. */
function followRound({ draft, entry, openDraft, ownSeat }) {
  const { route, pending } = getState();
  if (route.round && !draft) {
    if (route.round === watchedCorrectionId) showToast(getText("correctionClosed"));
    return navigate({});
  }
  const isClosing = pending.some(({ kind }) => kind === "save-round" || kind === "abandon-correction");
  watchedCorrectionId = draft?.correcting && !isClosing ? draft.id : 0;
  const current = draft ?? openDraft;
  if (!current) return;
  const prompted = current.entries.find(
    ({ prompt, author, seat }) => prompt && (author === clientId || seat === ownSeat?.id),
  );
  const isNewPrompt = needsRender(getElement("#prompt"), prompted && prompted.seat + prompted.prompt);
  const isNewQuestion = needsRender(getElement("#review"), current.askedSeat);
  if (isNewPrompt && prompted && !entry) navigate(getRoute(current, prompted));
  else if (isNewQuestion && current.askedSeat === ownSeat?.id && !draft) navigate(getRoute(current));
}

/** The link of a deleted game may still lead to its rematch, or to its group. */
async function leaveDeletedGame() {
  const linkUrl = gameUrl.replace(/games\/.*/, "");
  if (getFailure() !== "linkReplaced") return;
  if ((await sendRequest(linkUrl, { method: "HEAD" })).status === 200) location.replace(linkUrl);
}

for (const listener of [followRound, renderScoreboardExtras]) subscribe(listener);
subscribe(renderScreen);
subscribeToOutcomes((_operation, outcome) => {
  if (outcome.kind === "rejected") showToast(getText(outcome.reason));
  if (outcome.kind === "correction-opened") openDraftById(outcome.round);
});
connection.addEventListener("status", leaveDeletedGame);
addEventListener("keydown", () => (isKeyboardInUse = true), true);
addEventListener("pointerdown", () => (isKeyboardInUse = false), true);
getElement("#board").addEventListener(
  "click",
  (event) => findTarget(event, "#score-round") && openCurrentRound(),
);

const isFromInvitation = location.pathname !== gameUrl;
if (isFromInvitation) history.replaceState(history.state, "", gameUrl + location.hash);

function startPage() {
  startStore();
  hasStarted = true;
  initializeSeat(isFromInvitation);
  if (isTransient) return;
  const storedKeys = ["operation ", "queued ", "tap ", "late "].flatMap(listStorageKeys);
  if (storedKeys.some((key) => !new RegExp(`^(operation|queued) ${gameKey} `).test(key)))
    import("./other_queues.js").catch(() => {});
  watchForOfflinePlay();
}

// Without its queued rounds, the page would offer a round that has already been played.
if (hasQueuedRounds()) loadOfflinePlay().then(startPage, startPage);
else startPage();
