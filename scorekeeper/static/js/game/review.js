// The review after the last player: who is still entering, what must be settled, and Save.
import { getName, getRoute, sendOperation } from "./commands.js";
import { describeFailure, gameUrl, getFailure } from "./connection.js";
import { askQuestion, showToast } from "./dialogs.js";
import {
  announceMarked,
  createElement,
  findTarget,
  formatList,
  getElement,
  getText,
  needsRender,
  setText,
} from "./dom.js";
import { getView, navigate, subscribe } from "./store.js";

/** @import {Draft, Entry, Operation} from "./types.js" */
/** @typedef {{label: string, operation: Operation, question: string, answers: ButtonAction[]}} ButtonAction */

const [findings, waitingSection, abandonButton] = ["#findings", "#waiting", "#abandon"].map((selector) =>
  getElement(selector),
);
/** @type {HTMLButtonElement} */
const saveButton = getElement("#save");

/** @param {Draft} draft */
function describeWait(draft) {
  if (!draft.isStale || !getFailure()) return "";
  return getFailure() === "offline"
    ? getText(draft.isSaving ? "savedLater" : "checkedLater")
    : describeFailure();
}

/**
 * @param {Draft} draft
 * @param {Entry[]} unfinished
 */
function renderWaiting(draft, unfinished) {
  const title = unfinished.length
    ? getText("waitingFor", { names: formatList(unfinished.map(getName)) })
    : describeWait(draft);
  waitingSection.hidden = !title;
  if (!needsRender(waitingSection, [draft.id, title, ...unfinished.map(({ prompt }) => prompt)].join()))
    return;
  setText(getElement("#waiting h2"), title);
  const rows = unfinished.flatMap((entry) => [
    entry.prompt && createElement("p", {}, entry.prompt),
    createElement(
      "button",
      { onclick: () => navigate(getRoute(draft, entry)) },
      getText("enterFor", { name: getName(entry) }),
    ),
  ]);
  getElement("#waiting div").replaceChildren(...rows);
}

/** @param {number} id A correction that is not in the state needs a page that asks for it. */
export function openDraftById(id) {
  if (getView().drafts.some((draft) => draft.id === id)) navigate({ round: id });
  else if (getFailure()) showToast(describeFailure());
  else location.assign(`${gameUrl}?correction=${id}#round=${id}`);
}

/** @param {ButtonAction} action */
function runAction({ operation, question, answers }) {
  if (!question) return sendOperation(operation);
  /** @type {[string, () => void][]} */
  const choices = answers.map((answer) => [answer.label, () => runAction(answer)]);
  return askQuestion(question, [...choices, [getText("cancel")]]);
}

// Also for the buttons above the scoreboard.
getElement("#game").addEventListener("click", (event) => {
  const { action, seat } = findTarget(event, "[data-action], [data-seat]")?.dataset ?? {};
  if (action) runAction(JSON.parse(action));
  if (seat) navigate({ round: getView().draft?.id, seat: Number(seat) });
});

saveButton.addEventListener("click", () => {
  const { draft } = getView();
  // A warning that has not been on the screen yet still stops the save.
  if (draft)
    sendOperation({ id: "", kind: "save-round", round: draft.id, digest: draft.isStale ? "" : draft.digest });
});

abandonButton.addEventListener("click", () => {
  const { draft } = getView();
  if (draft) sendOperation({ id: "", kind: "abandon-correction", round: draft.id });
});

subscribe(({ draft, entry }) => {
  if (!draft || entry) return;
  const unfinished = draft.entries.filter(({ content }) => !content.done);
  renderWaiting(draft, unfinished);
  // The review of the previous entries must not be taken for that of the pending ones.
  const html = draft.isStale && draft.entries.some(({ isStale }) => isStale) ? "" : draft.review;
  if (needsRender(findings, html)) {
    const hadFocus = findings.contains(document.activeElement);
    findings.innerHTML = html;
    if (hadFocus) getElement("#title").focus();
    announceMarked(findings);
  }
  const blockerCount = draft.isStale ? 0 : draft.blockerCount;
  setText(saveButton, getText(blockerCount ? "saveBlocked" : "save", { count: blockerCount }));
  saveButton.hidden = unfinished.length > 0;
  saveButton.disabled = blockerCount > 0 || draft.isSaving;
  abandonButton.hidden = !draft.correcting;
});
