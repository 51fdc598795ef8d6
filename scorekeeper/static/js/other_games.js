// Shows the remarks of seats/other_games.html for the names that are typed into their form.

/** @param {string} name Differences of case, spacing and apostrophe are ignored, as on the server. */
function getNameKey(name) {
  const foldedName = name.normalize("NFKC").toUpperCase().toLowerCase();
  return foldedName
    .replace(/[‘’ʼ`´]/g, "'")
    .replace(/\s+/g, " ")
    .trim();
}

function renderRemarks() {
  for (const remark of document.querySelectorAll("[data-other-game]")) {
    const fields = remark.closest("form")?.querySelectorAll("[name=player],[name=name]") ?? [];
    const keys = [...fields].map((field) => getNameKey(/** @type {HTMLInputElement} */ (field).value));
    for (const player of remark.querySelectorAll("bdi")) {
      player.hidden = !keys.includes(getNameKey(player.dataset.name ?? ""));
    }
    remark.toggleAttribute("hidden", !remark.querySelector("bdi:not([hidden])"));
  }
}

for (const type of ["input", "pageshow"]) addEventListener(type, renderRemarks);
renderRemarks();
