// Short questions and messages, and the dialogs for typed cards and adjustments.
import { editEntry, getName } from "./commands.js";
import { getFailure } from "./connection.js";
import { createElement, getElement, getText, needsRender, setText } from "./dom.js";
import { limits } from "./outbox.js";
import { getView, subscribe, subscribeToOutcomes } from "./store.js";

const TOAST_DURATION_MS = 6000;

/** @type {HTMLDialogElement[]} */
const [questionDialog, typingDialog, adjustmentDialog] = ["#question", "#typing", "#adjustment"].map(
  (selector) => getElement(selector),
);
/** @type {HTMLInputElement[]} */
const [textField, pointsField, noteField] = ["text", "points", "note"].map((name) =>
  getElement(`dialog [name=${name}]`),
);
const typingError = getElement("#typing .text-error");
const adjustmentError = getElement("#adjustment .text-error");
let toastTimer = 0;
/** @type {string | undefined} */
let typedOperationId;

/**
 * @param {string} title
 * @param {[label: string, handleChoice?: () => void][]} choices
 */
export function askQuestion(title, choices) {
  setText(getElement("#question-title"), title);
  const buttons = choices.map(([label, handleChoice]) =>
    createElement(
      "button",
      { type: "button", onclick: () => (questionDialog.close(), handleChoice?.()) },
      label,
    ),
  );
  getElement("#question div").replaceChildren(...buttons);
  questionDialog.className = "";
  if (!questionDialog.open) questionDialog.showModal();
}

/** @param {string} text */
export function showToast(text) {
  const toast = getElement("#toast");
  setText(toast, text);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_DURATION_MS);
}

/** @param {string} code */
export const getCardFace = (code) =>
  getElement(`#round [value="${code}"][data-face]`).dataset.face?.replace("\u200b", "") ?? code;

/** @param {string} error */
function openTyping(error) {
  const { entry, zone } = getView();
  if (!entry) return;
  setText(
    getElement("#typing-title"),
    getText(zone === "hand" ? "typeHand" : "typeTable", { name: getName(entry) }),
  );
  setText(typingError, error);
  if (!typingDialog.open) typingDialog.showModal();
}

getElement("#type").addEventListener("click", () => openTyping(""));

function submitTyping() {
  const { draft, entry, zone } = getView();
  const text = textField.value.trim();
  if (!entry || !text) return typingDialog.close();
  if (text.length > limits.maxTypedLength || entry.typed.length >= limits.maxTypedTexts) {
    return setText(typingError, getText("tooLong", { count: limits.maxTypedLength }));
  }
  textField.value = "";
  typedOperationId = editEntry({}, { typed: [...entry.typed, { zone, text }] });
  // Otherwise it stays open until the server has read the text.
  if (getFailure() || (draft && draft.id < 0)) typingDialog.close();
}

typingDialog.addEventListener("submit", (event) => {
  event.preventDefault();
  submitTyping();
});

subscribeToOutcomes((operation, outcome) => {
  if (operation.id !== typedOperationId || operation.kind !== "put-entry") return;
  if (outcome.kind !== "partly-read") return void (textField.value || typingDialog.close());
  const unread = outcome.unread.join(", ");
  const surplus = outcome.surplus.map(getCardFace).join(" ");
  const errors = [
    outcome.ambiguous
      ? getText("ambiguous", { text: outcome.ambiguous })
      : unread && getText("unread", { text: unread }),
    surplus && getText("surplus", { cards: surplus }),
  ];
  const { draft, entry, zone } = getView();
  if (
    operation.round === draft?.id &&
    operation.seat === entry?.seat &&
    operation.typed.at(-1)?.zone === zone
  ) {
    const laterText = textField.value;
    textField.value = `${unread} ${laterText}`.trim();
    openTyping(errors.join(" "));
    if (!outcome.ambiguous) return;
    /** @type {[string, () => void][]} */
    const choices = outcome.meanings.map(({ cards, text }) => [
      cards.map(getCardFace).join(" "),
      () => ((textField.value = `${text}; ${laterText}`), submitTyping()),
    ]);
    askQuestion(errors.join(" "), [...choices, [getText("cancel")]]);
  } else {
    showToast(errors.join(" "));
  }
});

getElement("#adjust").addEventListener("click", () => {
  const { entry } = getView();
  if (!entry) return;
  const { adjustment, note } = entry.content;
  setText(getElement("#adjustment-title"), getText("adjust", { name: getName(entry) }));
  setText(adjustmentError, "");
  getElement(`[name=sign][value="${adjustment > 0 ? 1 : -1}"]`).click();
  pointsField.value = adjustment ? String(Math.abs(adjustment)) : "";
  noteField.value = note;
  adjustmentDialog.showModal();
});

adjustmentDialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const note = noteField.value.trim();
  if ([...note].length > limits.maxShortTextLength) {
    return setText(adjustmentError, getText("tooLong", { count: limits.maxShortTextLength }));
  }
  const sign = Number(getElement("[name=sign]:checked").getAttribute("value"));
  editEntry({ adjustment: sign * Number(pointsField.value), note });
  adjustmentDialog.close();
});

// A dialog, and its text, belong to the player and zone that they were opened for.
subscribe(({ draft, entry, zone }) => {
  if (!needsRender(typingDialog, [draft?.id, entry?.seat, entry?.isLocked, zone].join())) return;
  textField.value = "";
  typingDialog.close();
  adjustmentDialog.close();
  if (!questionDialog.className) questionDialog.close();
});
