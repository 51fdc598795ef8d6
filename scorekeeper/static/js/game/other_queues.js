// Delivers operations that wait in storage for other games, such as the one before a rematch.
// It is loaded only when there are some, or when release 1.0 left taps behind.
import { gameUrl, sendRequest } from "./connection.js";
import { showToast } from "./dialogs.js";
import { findTarget, getElement, getText, setText } from "./dom.js";
import {
  clientId,
  createOperationId,
  gameKey,
  limits,
  listStorageKeys,
  postOperations,
  readStorage,
  storeOperation,
  writeStorage,
} from "./outbox.js";
import { convertTaps } from "./released_taps.js";
import { getView, restorePendingOperations } from "./store.js";

const RETRY_DELAY_MS = 5000;

/** @param {string} key A game's key, which starts with its id. Returns its address under this page's link. */
const buildGameUrl = (key) => gameUrl.replace(/\d+\/$/, `${parseInt(key, 10)}/`);

/** @param {string[]} prefixes */
const listGameKeys = (...prefixes) =>
  new Set(prefixes.flatMap(listStorageKeys).map((key) => key.split(" ")[1]));

function upgradeReleasedQueues() {
  for (const key of listGameKeys("tap ", "late ")) {
    const storageKeys = [`late ${key}`, ...listStorageKeys(`tap ${key} `)];
    const taps = storageKeys.flatMap((storageKey) => readStorage(storageKey) ?? []);
    const operations = convertTaps(taps, getView().drafts, clientId, createOperationId);
    for (const operation of operations) storeOperation(operation, key, buildGameUrl(key));
    for (const storageKey of storageKeys) writeStorage(storageKey);
    if (taps.length) showToast(getText("queueUpgraded"));
  }
  restorePendingOperations();
}

/**
 * @param {string} key
 * @param {string} [url] The game's address. Omitted if no link reaches it.
 */
function showNotice(key, url, textKey = "earlierSent") {
  const notice = getElement("#earlier-game");
  const link = getElement("#earlier-game a");
  setText(getElement("#earlier-game p"), getText(url ? textKey : "earlierStranded"));
  link.setAttribute("href", url ?? "");
  link.hidden = !url;
  getElement("#earlier-game [value=discard]").hidden = Boolean(url);
  notice.hidden = false;
  notice.onclick = (event) => {
    const button = findTarget(event, "button");
    if (button?.value === "discard")
      for (const storageKey of [`operation ${key} `, `queued ${key} `].flatMap(listStorageKeys))
        writeStorage(storageKey);
    if (button) notice.hidden = true;
  };
}

/** @param {string} key */
async function deliverQueue(key) {
  const storageKeys = listStorageKeys(`operation ${key} `).slice(0, limits.maxBatchSize);
  const stored = storageKeys.map(readStorage).filter(Boolean);
  if (!stored.length) return;
  const operations = stored.map(({ operation }) => operation);
  // This page's link first, since the stored one may have been replaced.
  for (const url of new Set([buildGameUrl(key), stored[0].url])) {
    const { status, response } = await postOperations(url, operations);
    if (status === 404) continue;
    if (!response) return void setTimeout(deliverQueue, RETRY_DELAY_MS, key);
    for (const storageKey of storageKeys) writeStorage(storageKey);
    const { alerts, drafts } = response.state;
    const hasEntries = drafts.some(({ entries }) =>
      entries.some(({ current }) => current.author === clientId),
    );
    const hasRejection = Object.values(response.outcomes).some(({ kind }) => kind === "rejected");
    if (alerts || hasEntries || hasRejection) showNotice(key, url);
    return deliverQueue(key);
  }
  showNotice(key);
}

/** @param {string} key Its rounds may raise questions, so only that game's own page submits them. */
async function reportQueuedRounds(key) {
  const storedUrl = readStorage(listStorageKeys(`queued ${key} `)[0])?.url;
  for (const url of new Set([buildGameUrl(key), storedUrl])) {
    const { status } = await sendRequest(url, { method: "HEAD" });
    if (status === 200) return showNotice(key, url, "earlierQueued");
    if (status !== 404) return void setTimeout(reportQueuedRounds, RETRY_DELAY_MS, key);
  }
  showNotice(key);
}

upgradeReleasedQueues();
for (const key of listGameKeys("queued ")) if (key !== gameKey) reportQueuedRounds(key);
for (const key of listGameKeys("operation ")) if (key !== gameKey) deliverQueue(key);
