// Inlined in every page: dialogs, the time zone and the back-forward cache.

const DIALOG_STATE = "dialog";
const root = document.documentElement;
/** @type {Set<Element>} */
const editedFields = new Set();
/** @type {HTMLDialogElement | undefined} */
let currentDialog;
let wasOnDialogEntry = history.state === DIALOG_STATE;

/** @param {HTMLDialogElement} dialog Its `data-renderer` renders the content from its `data-url`. */
async function loadDialog(dialog) {
  try {
    const response = await fetch(dialog.dataset.url ?? "");
    if (!response.ok) throw new Error(`The dialog's request has the status ${response.status}.`);
    // After the request, because a browser does not repeat an import that has failed.
    (await import(dialog.dataset.renderer ?? "")).render(dialog, await response.text());
  } catch {
    dialog.querySelector("[role=alert]")?.removeAttribute("hidden");
  }
}

/** @param {Element} button Its `data-open` attribute is the id of the dialog. */
function openDialog(button) {
  const dialog = document.getElementById(button.getAttribute("data-open") ?? "");
  if (!(dialog instanceof HTMLDialogElement) || dialog.open) return;
  currentDialog?.close();
  currentDialog = dialog;
  dialog.showModal();
  if (dialog.dataset.url) loadDialog(dialog);
  // An entry for Back to consume. A state or a fragment means that another script manages the history.
  if (!history.state && !location.hash) history.pushState(DIALOG_STATE, "");
  wasOnDialogEntry = history.state === DIALOG_STATE;
}

/** Closing a dialog keeps its entry, since `history.back()` would race with the next tap. Back skips it. */
function handlePopState() {
  if (currentDialog?.open) currentDialog.close();
  else if (wasOnDialogEntry && !history.state && !location.hash) history.back();
  wasOnDialogEntry = history.state === DIALOG_STATE;
}

/** The server sets the cookie, because Safari expires one from a script after 7 days. */
function reportTimeZone() {
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (!document.cookie.split("; ").includes(`tz=${zone}`)) {
    fetch(`${root.dataset.timeZoneUrl}?zone=${zone}`, { keepalive: true }).catch(() => {});
  }
}

/** @param {Element} button */
function closeDialog(button) {
  button.closest("dialog")?.close();
}

/** Returns whether a page restored from the back-forward cache should reload to replace stale content. */
function shouldReload() {
  const updatesItself = document.getElementById("game") !== null;
  const hasUserInput = [...editedFields].some((field) => field.isConnected);
  // Reloading the response to a POST would send the form again.
  const isPostResponse = root.hasAttribute("data-post-response");
  return navigator.onLine && !updatesItself && !hasUserInput && !isPostResponse;
}

const CLICK_HANDLERS = {
  "[data-open]": openDialog,
  "[data-close]": closeDialog,
};

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  // The content fills a bottom sheet, so a click on the element itself is on its backdrop.
  if (target.matches(".bottom-sheet")) closeDialog(target);
  for (const [selector, handleClick] of Object.entries(CLICK_HANDLERS)) {
    const button = target.closest(selector);
    if (button) handleClick(button);
  }
});

addEventListener("input", ({ target }) => {
  if (target instanceof Element) editedFields.add(target);
});

addEventListener("pageshow", ({ persisted }) => {
  // Without the server, stale content is better than the browser's error page.
  if (persisted && shouldReload())
    fetch("/health/").then(
      ({ ok }) => ok && location.reload(),
      () => {},
    );
});

addEventListener("popstate", handlePopState);
// Drops the POST body from the history entry. Otherwise Back to it shows the browser's resubmission error.
if (root.hasAttribute("data-accepts-get")) history.replaceState(history.state, "", location.href);
// After the first paint, because the first use of Intl is slow.
requestAnimationFrame(() => setTimeout(reportTimeZone));
