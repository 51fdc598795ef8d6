// Links to the game that this client has queued rounds for. Only that game's page submits them.
const notice = /** @type {HTMLAnchorElement} */ (document.getElementById("unsent-rounds"));

try {
  const key = Object.keys(localStorage).find((name) => name.startsWith("queued "));
  if (key) Object.assign(notice, { href: JSON.parse(localStorage[key]).url, hidden: false });
} catch {
  // The browser denies access to storage, so nothing was stored.
}
