// The sample round's guide. It only observes the pad, which runs exactly as it does in a game.

const [guide, pad] = ["guide", "round"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const steps = [...guide.querySelectorAll("div")];
const keys = [...pad.querySelectorAll("button")].filter((key) => key.dataset.face);

/** Returns the `data-step` value that matches what the pad shows. */
function getStepName() {
  if (pad.classList.contains("reviewing")) return "review";
  const zone = pad.classList.contains("hand-zone") ? "hand" : "table";
  return `${pad.dataset.scope} ${pad.classList.contains("by-points") ? "points" : zone}`;
}

/**
 * Marks the entered cards of `step` and the keys of the missing ones, and selects the hint.
 * @param {HTMLElement} step
 * @param {string} codeList
 */
function renderProgress(step, codeList) {
  const codes = codeList.split(",").filter(Boolean);
  const entered = keys.filter((key) => key.getAttribute("aria-pressed") === "true").map(({ value }) => value);
  const missing = codes.filter((code) => !entered.includes(code));
  for (const key of keys) key.toggleAttribute("data-expected", missing.includes(key.value));
  step.querySelectorAll(".card").forEach((card, index) => {
    card.classList.toggle("entered", entered.includes(codes[index]));
  });
  let status = missing.length ? "incomplete" : "complete";
  if (entered.some((code) => !codes.includes(code))) status = "surplus";
  for (const hint of step.querySelectorAll("[data-hint]")) {
    hint.toggleAttribute("hidden", hint.getAttribute("data-hint") !== status);
  }
}

function renderGuide() {
  guide.hidden = pad.hidden;
  const stepName = getStepName();
  for (const step of steps) {
    step.hidden = step.dataset.step !== stepName;
    if (!step.hidden && step.dataset.codes !== undefined) renderProgress(step, step.dataset.codes);
  }
  const goingOutHint = guide.querySelector("[data-step]:not([hidden]) > [data-goes-out]:not([hidden])");
  pad.toggleAttribute("data-expects-going-out", Boolean(goingOutHint));
}

const attributeFilter = ["hidden", "class", "data-scope", "aria-pressed"];
new MutationObserver(renderGuide).observe(pad, { subtree: true, attributeFilter });
renderGuide();
