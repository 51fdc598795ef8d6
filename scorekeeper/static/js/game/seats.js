// Which player this client belongs to, and inviting other clients.
import { isGuest, openCurrentRound, sendOperation } from "./commands.js";
import { gameUrl, sendRequest } from "./connection.js";
import { askQuestion, showToast } from "./dialogs.js";
import { createElement, findTarget, getElement, getText, needsRender } from "./dom.js";
import { clientId, gameKey, readStorage, writeStorage } from "./outbox.js";
import { getView, subscribe } from "./store.js";

const NO_SEAT_KEY = `seatless ${gameKey}`;

/** @type {HTMLDialogElement} */
const dialog = getElement("#question");
/** @type {number | undefined} */
let lastOwnSeatId;

/**
 * @param {number | null} seatId Null for a client that enters for everyone.
 * @returns {void}
 */
function claimSeat(seatId, replace = false) {
  const { seats, ownSeat } = getView();
  const seat = seats.find(({ id }) => id === seatId);
  if (seat?.client && seat.client !== clientId && !replace) {
    return askQuestion(getText("seatOccupied", { name: seat.name }), [
      [getText("takeSeat", { name: seat.name }), () => claimSeat(seatId, true)],
      [getText("otherSeat"), askForSeat],
    ]);
  }
  writeStorage(NO_SEAT_KEY, !seat);
  if (seat || ownSeat) sendOperation({ id: "", kind: "claim-seat", seat: seatId, replace });
  if (seat) openCurrentRound();
}

function askForSeat() {
  const seats = getView().seats.filter(({ left }) => !left);
  /** @type {[string, () => void][]} */
  const choices = seats.map(({ id, name }) => [name, () => claimSeat(id)]);
  askQuestion(getText("chooseSeat"), [...choices, [getText("noSeat"), () => claimSeat(null)]]);
}

async function loadInvitation() {
  const container = getElement("#invitation");
  const { status, body } = await sendRequest(`${gameUrl}invite/`);
  if (!needsRender(container, status === 200 ? body : status)) return;
  container.classList.toggle("unavailable", status !== 200);
  if (status === 200) container.innerHTML = body;
  else
    container.replaceChildren(
      createElement("p", {}, getText({ 0: "offline", 404: "linkReplaced" }[status] ?? "serverError")),
    );
}

/** @param {boolean} isFromInvitation The page was opened by its invitation, not by its own address. */
export function initializeSeat(isFromInvitation) {
  const { ownSeat, openDraft, draft } = getView();
  const { open: wasOpen, returnValue: earlyAnswer } = dialog;
  dialog.close();
  dialog.className = "";
  if (earlyAnswer) {
    claimSeat(Number(earlyAnswer) || null);
  } else if (isGuest && !ownSeat && openDraft && !readStorage(NO_SEAT_KEY)) {
    // The server's buttons stay, since a finger may be on one.
    if (wasOpen) dialog.showModal();
    else askForSeat();
  } else if (isFromInvitation && ownSeat && !draft) {
    openCurrentRound();
  }
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  dialog.close();
  claimSeat(Number(event.submitter?.getAttribute("value")) || null);
});
getElement("#choose-seat").addEventListener("click", askForSeat);
getElement("#board").addEventListener(
  "click",
  (event) => findTarget(event, "[data-open=invite]") && loadInvitation(),
);

subscribe(({ seats, ownSeat }) => {
  const lostSeat = ownSeat ? undefined : seats.find(({ id, client }) => id === lastOwnSeatId && client);
  if (lostSeat) showToast(getText("seatLost", { name: lostSeat.name }));
  lastOwnSeatId = ownSeat?.id;
});
