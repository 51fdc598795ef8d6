// The rules picker. A blank option field inherits from the preset and switches, and its control shows that value.

/**
 * @typedef {object} Formats Translated text with %(name)s placeholders.
 * @property {string} withSwitch
 * @property {string} withHouseRules
 * @property {Record<string, string>} roundCounts The plural form for each of some sample numbers.
 * @property {string} target
 * @property {string} stake
 * @property {string} noEnd
 * @property {Record<string, string>} flagValues
 * @property {string} changedOption
 */

const picker = getElement("picker");
/** @type {Formats} */
const formats = JSON.parse(picker.dataset.formats ?? "");
const choiceInputs = listInputs("[data-overrides]");
const optionFields = listInputs("[data-standard]");
const flagInputs = listInputs("[data-flag]");
const valueInputs = listInputs("[data-values]");
const targetField = getField("target");
const noTargetField = getField("no_target");
const stakeField = getField("stake_amount");
const currencyField = getField("currency");
const foldedFields = optionFields.filter((field) => field !== targetField && field !== stakeField);

/** @param {string} id */
function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
function listInputs(selector) {
  return /** @type {HTMLInputElement[]} */ ([...picker.querySelectorAll(selector)]);
}

/** @param {string} name */
function getField(name) {
  return /** @type {HTMLInputElement} */ (picker.querySelector(`[name=${name}]`));
}

/**
 * @param {string} format
 * @param {Record<string, string>} values
 */
function fillPlaceholders(format, values) {
  return format.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}

/**
 * @param {HTMLInputElement} choiceInput
 * @returns {Record<string, string>} The value of each option that this preset or switch decides.
 */
function getOverrides(choiceInput) {
  return JSON.parse(choiceInput.dataset.overrides ?? "");
}

/** @param {HTMLInputElement} field */
function getTitle(field) {
  return (
    field.closest("[data-option], label:not(.number-option)")?.querySelector("[data-title]")?.textContent ??
    ""
  );
}

/**
 * @param {HTMLInputElement} valueInput
 * @returns {[string, string][]} The name and value of each option that this radio button sets.
 */
function listValues(valueInput) {
  return Object.entries(JSON.parse(valueInput.dataset.values ?? ""));
}

/** Returns the checked preset and then the checked switches, in the order in which they apply. */
function listCheckedInputs() {
  const checkedInputs = choiceInputs.filter((input) => input.checked);
  return ["preset", "switch"].flatMap((name) => checkedInputs.filter((input) => input.name === name));
}

/** @param {string} name */
function getInheritedValue(name) {
  const overrides = Object.assign({}, ...listCheckedInputs().map(getOverrides));
  return /** @type {string} */ (overrides[name] ?? getField(name).dataset.standard);
}

/** @param {string} name */
function getEffectiveValue(name) {
  return getField(name).value.trim().toLowerCase() || getInheritedValue(name);
}

/**
 * @param {string} name
 * @param {string} value
 */
function setOption(name, value) {
  getField(name).value = value.toLowerCase() === getInheritedValue(name) ? "" : value;
}

/** @param {string} text */
function formatTarget(text) {
  // Like the server, which writes 1000 and 10,000.
  return /^\d{5,}$/.test(text) ? Number(text).toLocaleString(document.documentElement.lang) : text;
}

/** @param {string} count */
function formatRoundCount(count) {
  const pluralRules = new Intl.PluralRules(document.documentElement.lang);
  const category = pluralRules.select(Number(count));
  const samples = Object.keys(formats.roundCounts);
  const sample = samples.find((other) => pluralRules.select(Number(other)) === category) ?? samples[0];
  return fillPlaceholders(formats.roundCounts[sample], { count });
}

/** @param {HTMLInputElement} field */
function describeOption(field) {
  const row = field.closest("[data-option]");
  const flag = flagInputs.find((input) => row?.contains(input));
  const choiceLabel = row?.querySelector(":checked + span")?.textContent;
  const value = flag ? formats.flagValues[field.value] : (choiceLabel ?? field.value);
  return fillPlaceholders(formats.changedOption, { option: getTitle(field), value });
}

/**
 * @param {HTMLInputElement[]} checkedInputs The preset, and then the switches.
 * @param {boolean} hasHouseRules
 */
function describeRules(checkedInputs, hasHouseRules) {
  const [presetTitle = "", ...switchTitles] = checkedInputs.map(getTitle);
  let rules = presetTitle;
  for (const title of switchTitles) rules = fillPlaceholders(formats.withSwitch, { rules, switch: title });
  return hasHouseRules ? fillPlaceholders(formats.withHouseRules, { rules }) : rules;
}

/**
 * Shows or hides the target's controls, and returns the text for the length of the game.
 * @param {string} roundCount The fixed number of rounds, or "".
 */
function renderGameLength(roundCount) {
  const target = noTargetField.value ? "" : targetField.value.trim() || targetField.placeholder;
  if (!target) targetField.placeholder = "–";
  getElement("target-controls").hidden = roundCount !== "" && !targetField.hasAttribute("aria-invalid");
  for (const chip of picker.querySelectorAll("[data-target]")) {
    chip.setAttribute("aria-pressed", String(chip.getAttribute("data-target") === target));
  }
  if (roundCount) return formatRoundCount(roundCount);
  return target ? fillPlaceholders(formats.target, { target: formatTarget(target) }) : formats.noEnd;
}

/** Returns the text for the stake, or "" if there is none. Only the server parses what was typed. */
function describeStake() {
  const text = getEffectiveValue(stakeField.name);
  for (const chip of picker.querySelectorAll("[data-stake]")) {
    chip.setAttribute("aria-pressed", String(chip.getAttribute("data-stake") === text));
  }
  if (!/[1-9]/.test(text)) return "";
  const amount = /^[\d.,]+$/.test(text) ? `${text} ${currencyField.value}`.trim() : text;
  return fillPlaceholders(formats.stake, { amount });
}

/** @param {HTMLInputElement} field */
function renderOption(field) {
  const inheritedValue = getInheritedValue(field.name);
  const row = field.closest("[data-option]");
  field.placeholder = inheritedValue || (field.dataset.blank ?? "");
  field.classList.toggle("text-placeholder", !inheritedValue);
  row?.classList.toggle("overridden", field.value.trim() !== "");
  row?.querySelector("[data-blank-choice]")?.toggleAttribute("hidden", inheritedValue !== "");
}

function renderPicker() {
  optionFields.forEach(renderOption);
  for (const input of flagInputs) input.checked = getEffectiveValue(input.dataset.flag ?? "") === "true";
  for (const input of valueInputs) {
    input.checked = listValues(input).every(([name, value]) => getEffectiveValue(name) === value);
  }
  for (const input of choiceInputs) input.parentElement?.classList.toggle("selected", input.checked);

  const changedFields = foldedFields.filter((field) => field.value.trim());
  getElement("changed-options").textContent = changedFields.map(describeOption).join("\n");
  const gameLength = renderGameLength(getEffectiveValue("deals"));
  const title = describeRules(listCheckedInputs(), changedFields.length > 0);
  getElement("rules-summary").textContent = [title, gameLength, describeStake()].filter(Boolean).join(" · ");
}

/**
 * The latest choice wins: an option that is folded out of sight must not override it.
 * @param {HTMLInputElement} choiceInput
 */
function clearOverriddenOptions(choiceInput) {
  const overrides = getOverrides(choiceInput);
  for (const field of optionFields) {
    if (field.name in overrides) field.value = "";
  }
}

/** @param {Record<string, string[] | undefined>} values */
function applySavedRules(values) {
  for (const input of choiceInputs) input.checked = values[input.name]?.includes(input.value) ?? false;
  for (const field of [...optionFields, noTargetField, currencyField])
    field.value = values[field.name]?.[0] ?? "";
}

picker.addEventListener("click", ({ target: control }) => {
  if (!(control instanceof HTMLElement)) return;
  const { target, savedRules, clearOptions, overrides, flag, values, stake } = control.dataset;
  if (control instanceof HTMLInputElement) {
    if (overrides) clearOverriddenOptions(control);
    if (flag) setOption(flag, control.checked ? "True" : "False");
    if (values) for (const [name, value] of listValues(control)) setOption(name, value);
  }
  if (stake) stakeField.value = stake;
  if (savedRules) applySavedRules(JSON.parse(savedRules));
  if (clearOptions !== undefined) for (const field of foldedFields) field.value = "";
  if (target !== undefined) {
    targetField.value = target;
    noTargetField.value = target ? "" : "on";
  }
  renderPicker();
});

picker.addEventListener("input", ({ target: field }) => {
  if (field === targetField) noTargetField.value = "";
  if (field === stakeField) {
    for (const input of choiceInputs) input.checked &&= !(stakeField.name in getOverrides(input));
  }
  renderPicker();
});

addEventListener("pageshow", renderPicker);

// A preset or switch may have been tapped before this script loaded.
for (const input of choiceInputs) {
  if (input.checked && !input.defaultChecked) clearOverriddenOptions(input);
}
renderPicker();

// The error summary is a screen above the buttons that answer it.
document.getElementById("stake-question")?.focus();
