// Shows the progress of an import while the browser waits for the response to its form.
// The markup and the text are in importing/progress.html.

const POLL_INTERVAL_MS = 500;
const panel = /** @type {HTMLElement} */ (document.getElementById("import-progress"));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
const label = /** @type {HTMLElement} */ (panel.querySelector("p"));
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} key */
async function updateProgress(key) {
  const currentTimer = timer;
  try {
    const response = await fetch(`${panel.dataset.url}?key=${key}`);
    if (timer !== currentTimer) return;
    if (response.status === 200) {
      const { stored, total, text } = await response.json();
      Object.assign(bar, { max: total, value: stored });
      label.textContent = text;
    } else {
      // The file is still being sent or read, or the import has ended.
      bar.removeAttribute("value");
    }
  } catch {
    // The form's own request reports a lost connection.
  }
  if (timer === currentTimer) schedulePoll(key);
}

/** @param {string} key */
function schedulePoll(key) {
  timer = setTimeout(updateProgress, POLL_INTERVAL_MS, key);
}

function resetProgress() {
  clearTimeout(timer);
  timer = undefined;
  panel.hidden = true;
  bar.removeAttribute("value");
  label.textContent = panel.dataset.initialText ?? "";
}

addEventListener("submit", (event) => {
  const { target, submitter, defaultPrevented } = event;
  if (defaultPrevented || !submitter?.hasAttribute("data-imports")) return;
  // The server has reported on the first submission, and a second one would import again.
  if (bar.hasAttribute("value")) {
    event.preventDefault();
    return;
  }
  const form = /** @type {HTMLFormElement} */ (target);
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const action = new URL(form.action);
  action.searchParams.set("progress", key);
  form.action = action.href;
  resetProgress();
  panel.hidden = false;
  schedulePoll(key);
});

// Refuses a file that is too large before it is sent.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.maxBytes) return;
  const isTooLarge = (target.files?.[0]?.size ?? 0) > Number(target.dataset.maxBytes);
  target.setCustomValidity(isTooLarge ? (target.dataset.tooLargeText ?? "") : "");
  target.reportValidity();
});

addEventListener("pageshow", resetProgress);
