// Checks that the server answers before a link or form leaves the page, so that none ends on the browser's
// error page. On plain http no service worker can do that.
const PROBE_TIMEOUT_MS = 6000;
const PROBE_MAX_AGE_MS = 1000;
const BUSY_DURATION_MS = 1500;
const BAD_GATEWAY = 502;

/** @type {Promise<number> | undefined} */
let probe;
let probedAt = -Infinity;
/** When the server last answered: with this page, or to a probe. */
let answeredAt = 0;
let isWaiting = false;

/** Resolves to the HTTP status of a static file, or to 0 for no response. */
function probeServer() {
  if (probe && performance.now() - probedAt < PROBE_MAX_AGE_MS) return probe;
  probedAt = performance.now();
  const url = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
  return (probe = new Promise((resolve) => {
    setTimeout(resolve, PROBE_TIMEOUT_MS, 0);
    fetch(url, { method: "HEAD", cache: "no-store" }).then(
      ({ status }) => {
        if (status < BAD_GATEWAY) answeredAt = performance.now();
        resolve(status);
      },
      () => resolve(0),
    );
  }));
}

/**
 * @param {Event} event
 * @param {Element} source It gets an "unreachable" event, which a page cancels if it has an alternative.
 * @param {() => void} proceed
 */
async function guardNavigation(event, source, proceed) {
  if (navigator.onLine && performance.now() - answeredAt < PROBE_MAX_AGE_MS) return;
  event.preventDefault();
  if (isWaiting) return;
  isWaiting = true;
  document.body.setAttribute("aria-busy", "true");
  const status = await probeServer();
  isWaiting = false;
  probe = undefined;
  const isReachable = status > 0 && status < BAD_GATEWAY;
  // A download leaves this page in place.
  setTimeout(() => document.body.removeAttribute("aria-busy"), isReachable ? BUSY_DURATION_MS : 0);
  if (isReachable) proceed();
  else if (source.dispatchEvent(new Event("unreachable", { bubbles: true, cancelable: true })))
    showFailure(status);
}

/** @param {number} status */
function showFailure(status) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("unreachable"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.children[0].cloneNode(true));
  dialog.querySelectorAll("h2")[status ? 0 : 1].remove();
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Event} event */
function findPageLink({ target }) {
  // A service worker has a page for that case. A game stays open, because it works without the server.
  if (navigator.serviceWorker?.controller && !document.getElementById("game")) return undefined;
  const link = target instanceof Element && target.closest("a[href]:not([download], [target])");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return undefined;
  return link.hash && link.href.split("#")[0] === location.href.split("#")[0] ? undefined : link;
}

// The probe overlaps the press, so it adds little to the time of a navigation.
addEventListener("pointerdown", (event) => {
  const isSubmit = event.target instanceof Element && event.target.closest("form button:not([type=button])");
  if (isSubmit || findPageLink(event)) probeServer();
});

addEventListener("click", (event) => {
  const link = findPageLink(event);
  const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (link && !event.defaultPrevented && !hasModifier)
    guardNavigation(event, link, () => location.assign(link.href));
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") === "dialog") return;
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  guardNavigation(event, form, () => {
    // submit() ignores the button, so its value and action are copied for the duration of the call.
    const field = Object.assign(document.createElement("input"), { type: "hidden" });
    const action = form.getAttribute("action") ?? "";
    Object.assign(field, { name: button?.name ?? "", value: button?.value ?? "" });
    form.setAttribute("action", button?.getAttribute("formaction") ?? action);
    form.append(field);
    HTMLFormElement.prototype.submit.call(form);
    field.remove();
    form.setAttribute("action", action);
  });
});
