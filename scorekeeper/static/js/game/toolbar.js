// The pad's buttons: Hand, Went out, Next, Undo, Photo, the entry mode, and taking over from another client.
import {
  buildAddress,
  buildPut,
  editEntry,
  getName,
  getNextRoute,
  isEnteredElsewhere,
  sendOperation,
  undoEdit,
} from "./commands.js";
import { describeFailure, gameUrl, sendRequest } from "./connection.js";
import { getOtherZone, hasHandInput, hasInput, isAmbiguousSum } from "./content.js";
import { askQuestion, showToast } from "./dialogs.js";
import { announce, findTarget, getElement, getText, setText } from "./dom.js";
import { addPressListener } from "./pointer.js";
import { needsHand } from "./reducer.js";
import { getView, navigate, subscribe } from "./store.js";

/** @import {Content, Draft, Entry, Zone} from "./types.js" */

const [nextButton, zoneButton, wentOutButton, floatingButton, undoButton, modeButton] = [
  "#next",
  "#zone",
  "#went-out",
  "#floating",
  "#undo",
  "#mode",
].map((selector) => getElement(selector));
/** @type {HTMLInputElement} */
const allAtOnceBox = getElement("#all-at-once input");
/** @type {HTMLInputElement} */
const photoInput = getElement("#photo input");
let photoScreenHtml = "";
/** @type {{file: File, seat: number} | undefined} Taken in a round that the server does not have yet. */
let waitingPhoto;

/**
 * @param {Draft} draft
 * @param {Entry} entry
 */
const isHandMissing = (draft, entry) => needsHand(draft, entry) && !hasHandInput(entry);

/**
 * Text that the server has yet to read may include the hand. If it does not, the server asks for it.
 * @param {Draft} draft
 * @param {Entry} entry
 */
const mustEnterHand = (draft, entry) => isHandMissing(draft, entry) && !entry.typed.length;

/**
 * Returns the key of the primary button's label.
 * @param {Draft} draft
 * @param {Entry} entry
 * @param {Zone} zone
 */
function getPrimaryAction(draft, entry, zone) {
  if (zone === "table" && isHandMissing(draft, entry)) return "hand";
  // Plain numbers leave nothing to review, so the last one saves the round.
  const isLast = draft.entries.every(
    (other) => other.content.byPoints && (other === entry || other.content.done),
  );
  return isLast && !draft.pointsApart ? "save" : "next";
}

/** @param {Entry} entry Returns the key of the reason why its points cannot be finished, or "". */
function checkPoints(entry) {
  const { byPoints, points, handPoints } = entry.content;
  if (byPoints && !hasInput(entry)) return "pointsMissing";
  return byPoints && [points, handPoints].some(isAmbiguousSum) ? "ambiguousSum" : "";
}

/** @param {Entry} entry */
const describeLock = (entry) =>
  getText(entry.content.done ? "entered" : "entering", { name: getName(entry) });

/**
 * @param {Draft} draft
 * @param {Entry} entry
 * @param {Partial<Content>} changes
 */
function finishEntry(draft, entry, changes = {}) {
  const error = checkPoints(entry);
  if (error) showToast(getText(error));
  else editEntry({ ...changes, done: true }, { route: getNextRoute(draft, entry) });
  return !error;
}

/** @param {HTMLButtonElement[]} buttons */
function handlePress([button]) {
  const { draft, entry, zone } = getView();
  if (!draft || !entry) return;
  const action = getPrimaryAction(draft, entry, zone);
  if (button === undoButton) {
    if (undoEdit()) announce(getText("undone", { name: getName(getView().entry ?? entry) }));
  } else if (button === wentOutButton) {
    finishEntry(draft, entry, { wentOut: true, floating: false });
  } else if (button === zoneButton || action === "hand") {
    navigate({ round: draft.id, seat: entry.seat, zone: getOtherZone(zone) });
  } else if (mustEnterHand(draft, entry)) {
    showToast(getText("handMissing"));
  } else if (finishEntry(draft, entry) && action === "save") {
    sendOperation({ id: "", kind: "save-round", round: draft.id });
  }
}

/** A choice made for the first player of a round applies to everyone whom this client enters. */
function switchMode() {
  const { draft, entry } = getView();
  if (!draft || !entry) return;
  const byPoints = !entry.content.byPoints;
  const others = draft.entries.filter((other) => other !== entry);
  const isFirst = !draft.correcting && !others.some((other) => hasInput(other) || other.content.done);
  const followers = others.filter(
    (other) => isFirst && !isEnteredElsewhere(other) && other.content.byPoints !== byPoints,
  );
  const changes = { byPoints, wentOut: false, floating: false, allAtOnce: false };
  editEntry(changes, { before: followers.map((other) => buildPut(draft, other, changes)) });
}

function takeOverEntry() {
  const { draft, entry } = getView();
  if (draft && entry?.isLocked) sendOperation({ kind: "take-over-entry", ...buildAddress(draft, entry) });
}

/** @param {Event} event Its default action would edit an entry that is another client's. */
function interceptLockedInput(event) {
  const { entry } = getView();
  if (!entry?.isLocked || !findTarget(event, "#deck, #keypad, #tools, #adjust")) return;
  event.stopPropagation();
  if (event.type !== "click") return;
  event.preventDefault();
  askQuestion(describeLock(entry), [[getText("takeOver"), takeOverEntry], [getText("cancel")]]);
}

/** Chromium never retries an import that failed, so the modules are fetched into the HTTP cache first. */
async function loadPhotoScreen() {
  if (!photoScreenHtml) {
    const { status, body } = await sendRequest(`${gameUrl}photo/`);
    const moduleUrls = body.match(/\/static\/[\w/.]+\.js/g);
    if (status !== 200 || !moduleUrls) return undefined;
    const responses = await Promise.all(moduleUrls.map((url) => sendRequest(url)));
    if (responses.some((response) => response.status !== 200)) return undefined;
    photoScreenHtml = body;
  }
  return import("./photo/screen.js").catch(() => undefined);
}

/** @param {File} file */
async function openPhoto(file, { draft, entry } = getView()) {
  if (draft && entry && draft.id < 0) {
    waitingPhoto = { file, seat: entry.seat };
    return showToast(getText("photoWaits"));
  }
  const screen = await loadPhotoScreen();
  if (screen) return screen.openScreen(photoScreenHtml, file, draft?.id, entry?.seat);
  askQuestion(describeFailure() || getText("offline"), [
    [getElement("#photo").dataset.retry ?? "", () => openPhoto(file)],
    [getText("cancel")],
  ]);
}

subscribe(({ draft, entry }) => {
  if (!waitingPhoto || (entry?.seat === waitingPhoto.seat && draft && draft.id < 0)) return;
  const { file, seat } = waitingPhoto;
  waitingPhoto = undefined;
  if (entry?.seat === seat) openPhoto(file);
});

// It loads while the camera is open.
photoInput.addEventListener("click", loadPhotoScreen);
photoInput.addEventListener("change", () => {
  if (photoInput.files?.length) openPhoto(photoInput.files[0]);
  photoInput.value = "";
});
// The photo screen has a history entry, but does not survive a reload.
if (history.state === "photo") history.back();

addPressListener(getElement("#toolbar"), handlePress);
modeButton.addEventListener("click", switchMode);
getElement("#lock button").addEventListener("click", takeOverEntry);
for (const type of ["pointerdown", "touchend", "click"])
  getElement("#round").addEventListener(type, interceptLockedInput, true);

floatingButton.addEventListener("click", () => {
  const { draft, entry } = getView();
  if (draft && entry) finishEntry(draft, entry, { floating: true, wentOut: false, allAtOnce: false });
});

allAtOnceBox.addEventListener("change", () =>
  editEntry({ allAtOnce: allAtOnceBox.checked, wentOut: allAtOnceBox.checked }),
);

subscribe(({ draft, entry, zone, canUndo }) => {
  if (!draft || !entry) return;
  const { content } = entry;
  const action = getPrimaryAction(draft, entry, zone);
  const canGoOut = isHandMissing(draft, entry);
  setText(nextButton, getText(action));
  nextButton.setAttribute(
    "aria-disabled",
    String(action !== "hand" && (mustEnterHand(draft, entry) || Boolean(checkPoints(entry)))),
  );
  setText(zoneButton, getText(getOtherZone(zone)));
  zoneButton.hidden = action === "hand" || !needsHand(draft, entry);
  wentOutButton.hidden = !canGoOut;
  floatingButton.hidden = !canGoOut || zone !== "hand" || content.byPoints;
  undoButton.setAttribute("aria-disabled", String(!canUndo));
  setText(modeButton, getText(content.byPoints ? "byCards" : "byPoints"));
  getElement("#joker").hidden = !draft.jokers;
  const isAnotherOut = draft.entries.some(
    (other) => other !== entry && other.content.done && other.content.wentOut,
  );
  getElement("#all-at-once").hidden = !(
    draft.allAtOnce &&
    canGoOut &&
    hasInput(entry) &&
    (content.wentOut || !isAnotherOut)
  );
  allAtOnceBox.checked = content.allAtOnce;
  setText(getElement("#lock p"), entry.isLocked ? describeLock(entry) : "");
});
