// Loads offline play after the first touch, so that it adds nothing to the first load.
import { connection, gameUrl, getFailure, sendRequest } from "./connection.js";
import { getElement } from "./dom.js";
import { gameKey, listStorageKeys, readStorage } from "./outbox.js";

/** @import {OfflineData} from "./offline/types.js" */

const offlineModuleUrl = getElement("#game").dataset.offlineModule ?? "";
let isOfflinePlayRequested = false;

/** Without storage, the previous game's page passes its queue in the history entry. */
export const hasQueuedRounds = () => listStorageKeys(`queued ${gameKey} `).length || history.state?.queue;

/**
 * @param {string} url A game's.
 * @returns {Promise<OfflineData | undefined>}
 */
export async function fetchOfflineData(url) {
  const { status, body } = await sendRequest(`${url}offline/`);
  // A captive portal answers 200 with a page of its own.
  return status === 200 && body.startsWith('{"sheet"') ? { ...JSON.parse(body), url } : undefined;
}

/** @returns {OfflineData | undefined} Undefined unless it matches this link, language and release. */
function readOfflineData() {
  const data = readStorage(`offline ${gameKey}`);
  const isValid = data?.url === gameUrl && data.language === document.documentElement.lang;
  return isValid && data.modules.includes(offlineModuleUrl) ? data : undefined;
}

/** Chromium never retries an import that failed, so the modules are fetched into the HTTP cache first. */
export async function loadOfflinePlay() {
  if (isOfflinePlayRequested) return;
  isOfflinePlayRequested = true;
  const data = readOfflineData() ?? (await fetchOfflineData(gameUrl));
  const responses = await Promise.all(data?.modules.map((url) => sendRequest(url)) ?? []);
  isOfflinePlayRequested = Boolean(data) && responses.every(({ status }) => status === 200);
  if (!isOfflinePlayRequested) return;
  (await import(offlineModuleUrl)).startOfflinePlay(data);
  updateWorkerCache();
}

/** Lets the service worker open this game offline, or remove it once its link has been replaced. */
async function updateWorkerCache() {
  if (!navigator.serviceWorker) return;
  const resources = performance.getEntriesByType("resource").map(({ name }) => name);
  const files = [...resources.filter((url) => url.endsWith(".js")), ...(readOfflineData()?.modules ?? [])];
  // It fails without a signal, and a worker that is already installed then keeps its cache.
  await navigator.serviceWorker.register("/sw.js").catch(() => {});
  (await navigator.serviceWorker.ready).active?.postMessage({ page: gameUrl, files });
}

export function watchForOfflinePlay() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, loadOfflinePlay);
  addEventListener("load", updateWorkerCache);
  connection.addEventListener("scoreboard", updateWorkerCache);
  connection.addEventListener("status", () => {
    if (!getFailure()) loadOfflinePlay();
    else if (getFailure() === "linkReplaced") updateWorkerCache();
  });
  // A touch on the previous page, such as Start game, also counts. The referrer policy is same-origin.
  if (document.referrer.startsWith(location.origin) || readOfflineData()) loadOfflinePlay();
}
