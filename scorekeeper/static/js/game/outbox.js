// Operations wait in local storage until the server has acknowledged them, and are sent in order.
import { gameUrl, reportStatus, sendRequest, stateQuery } from "./connection.js";
import { getElement } from "./dom.js";

/** @import {Operation, Outcome, ServerState} from "./types.js" */
/** @typedef {{outcomes: Record<string, Outcome>, state: ServerState, continuation?: string}} BatchResponse */

const REQUEST_TIMEOUT_MS = 8000;
const SLOW_REQUEST_MS = 2000;
const RETRY_DELAY_MS = 1000;

const { storageKey = "", limits: limitsJson = "" } = getElement("#game").dataset;
export const gameKey = storageKey;
/** True for the sample round, which has no stream and leaves nothing in this browser or on the server. */
export const isTransient = !gameKey;
/** @type {Record<string, number>} Those of presenters/game_page.py. */
export const limits = JSON.parse(limitsJson);

/** False after a write has failed, because storage is full or forbidden. Play then goes on from memory. */
export let isStorageAvailable = !isTransient;

/** @param {string} key */
export function readStorage(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} [value] Omitted to remove the key.
 */
export function writeStorage(key, value) {
  if (isTransient) return;
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    isStorageAvailable = false;
  }
}

/** @param {string} prefix */
export function listStorageKeys(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .sort();
  } catch {
    return [];
  }
}

const createRandomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {string} Its key is that of release 1.0, so that a phone keeps its seat. */
export const clientId = readStorage("phone") ?? createRandomId();
writeStorage("phone", clientId);

/** @type {Operation[]} */
let queue = [];
let lastTimestamp = 0;
let isSending = false;
let retryTimer = 0;
/** @type {string | undefined} The state of a transient round, which the server needs back. */
let continuation;
/** @type {(response: BatchResponse, sent: Operation[]) => void} */
let handleResponse;

/** Ids sort in the order of creation, even if the clock is put back. */
export function createOperationId() {
  lastTimestamp = Math.max(Date.now(), lastTimestamp + 1, parseInt(queue.at(-1)?.id ?? "0", 36) + 1);
  return `${lastTimestamp.toString(36)}-${createRandomId()}`;
}

/**
 * Each operation has a key of its own, so that two tabs never overwrite each other's.
 * @param {Operation} operation
 */
export function storeOperation(operation, key = gameKey, url = gameUrl) {
  writeStorage(`operation ${key} ${operation.id}`, { url, operation });
}

/** @param {Operation[]} operations */
export function enqueueOperations(operations) {
  for (const operation of operations) storeOperation(operation);
  queue.push(...operations);
  queueMicrotask(flushQueue);
}

/** @returns {Operation[]} This game's operations that another tab or an earlier visit left in storage. */
export function loadPendingOperations() {
  const stored = listStorageKeys(`operation ${gameKey} `).map((key) => readStorage(key)?.operation);
  return stored.filter((operation) => operation && !queue.some(({ id }) => id === operation.id));
}

/** @param {string[]} ids */
export function removeOperations(ids) {
  queue = queue.filter(({ id }) => !ids.includes(id));
  for (const id of ids) writeStorage(`operation ${gameKey} ${id}`);
}

/**
 * @param {string} url A game's.
 * @param {Operation[]} operations
 * @returns {Promise<{status: number, response?: BatchResponse}>}
 */
export const postOperations = (url, operations) => postJson(url, "operations/", { operations, continuation });

/**
 * @param {string} url A game's.
 * @param {string} path Relative to `url`.
 * @param {object} fields
 */
export async function postJson(url, path, fields) {
  const post = () => {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    const body = JSON.stringify({ client: clientId, ...fields });
    return sendRequest(url + path + stateQuery, { method: "POST", headers, body }, REQUEST_TIMEOUT_MS);
  };
  let { status, body } = await post();
  // The scoreboard brings a new CSRF cookie to a client that has lost its own.
  if (status === 403 && (await sendRequest(`${url}board/`)).status === 200) ({ status, body } = await post());
  try {
    return { status, response: JSON.parse(status === 200 ? body : "") };
  } catch {
    // A captive portal answers 200 with a page of its own.
    return { status: status === 200 ? 0 : status };
  }
}

async function flushQueue() {
  if (isSending) return;
  // Offline play may have removed the operations whose request failed.
  if (!queue.length) return reportStatus("operations", 200);
  isSending = true;
  clearTimeout(retryTimer);
  const batch = queue.slice(0, limits.maxBatchSize);
  const slowTimer = setTimeout(reportStatus, SLOW_REQUEST_MS, "operations", 0);
  const { status, response } = await postOperations(gameUrl, batch);
  clearTimeout(slowTimer);
  isSending = false;
  if (response) {
    ({ continuation } = response);
    removeOperations(batch.map(({ id }) => id));
    handleResponse(response, batch);
    flushQueue();
  } else {
    retryTimer = setTimeout(flushQueue, status === 404 ? REQUEST_TIMEOUT_MS : RETRY_DELAY_MS);
  }
  reportStatus("operations", status);
}

/** @param {typeof handleResponse} handler */
export const setResponseHandler = (handler) => (handleResponse = handler);

addEventListener("online", flushQueue);
addEventListener("beforeunload", (event) => queue.length && !isStorageAvailable && event.preventDefault());
