// The connection to the server: its event stream, the scoreboard's updates, and what is failing.
import { announceMarked, getElement, getText } from "./dom.js";
import { waitForIdlePointers } from "./pointer.js";

const STREAM_TIMEOUT_MS = 40_000; // the server pings every 15 s
const FETCH_TIMEOUT_MS = 4000;
const MAX_RETRY_DELAY_MS = 4000;

export const gameUrl = getElement("#game").dataset.url ?? "";
const correctionId = new URLSearchParams(location.search).get("correction");
/** The state includes a correction only for a client that asks for it. */
export const stateQuery = correctionId ? `?correction=${Number(correctionId)}` : "";
/** Dispatches "status" when `getFailure` changes, and "scoreboard" when that has been replaced. */
export const connection = new EventTarget();

/** @type {Map<string, number>} The HTTP status of each channel that is failing, or 0 for no response. */
const failures = new Map();
let requiredSheetRevision = 0;

/** Returns the key of the text for the most specific failure, or "" if there is none. */
export function getFailure() {
  const statuses = [...failures.values()];
  if (statuses.includes(404)) return "linkReplaced";
  if (statuses.includes(403)) return "cookiesBlocked";
  if (statuses.includes(503)) return "outage";
  if (statuses.some((status) => status >= 400)) return "serverError";
  return statuses.length ? "offline" : "";
}

/**
 * @param {"stream" | "operations" | "fragment" | "submission"} channel
 * @param {number} status
 */
export function reportStatus(channel, status) {
  const previousFailure = getFailure();
  if (status === 200) failures.delete(channel);
  else failures.set(channel, status);
  if (getFailure() !== previousFailure) connection.dispatchEvent(new Event("status"));
}

export const describeFailure = () => getFailure() && getText(getFailure());

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{status: number, body: string}>} Status 0 if no whole response came in time.
 */
export async function sendRequest(url, options = {}, timeoutMs = FETCH_TIMEOUT_MS) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    return { status: response.status, body: await response.text() };
  } catch {
    return { status: 0, body: "" };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {number} sheetRevision Resolves once the scoreboard shows it, or could not be fetched. */
export async function updateScoreboard(sheetRevision) {
  const getShownRevision = () => Number(getElement("[data-sheet-revision]").dataset.sheetRevision);
  requiredSheetRevision = Math.max(requiredSheetRevision, sheetRevision);
  if (requiredSheetRevision <= getShownRevision()) return;
  const { status, body } = await sendRequest(`${gameUrl}board/`);
  reportStatus("fragment", status);
  if (status !== 200) return void setTimeout(updateScoreboard, MAX_RETRY_DELAY_MS, sheetRevision);
  await replaceScoreboard(body);
}

/** @param {string} html */
export async function replaceScoreboard(html) {
  await waitForIdlePointers();
  const board = getElement("#board");
  const hadFocus = board.contains(document.activeElement);
  board.innerHTML = html;
  if (hadFocus) getElement("#board h1").focus({ preventScroll: true });
  announceMarked(board);
  connection.dispatchEvent(new Event("scoreboard"));
}

/**
 * Returns a function that reconnects, for when `getGameUrl` has changed.
 * @param {(json: string) => void} handleState
 */
export function subscribeToStream(handleState, getGameUrl = () => gameUrl) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let failureCount = 0;

  /** @param {number} delayMs */
  const scheduleConnect = (delayMs, isTimeout = false) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (isTimeout) reportStatus("stream", 0);
      connect();
    }, delayMs);
  };
  const disconnect = () => {
    source?.close();
    clearTimeout(timer);
  };
  // EventSource hides the status, and stops retrying after some of them.
  const handleError = async () => {
    source?.close();
    scheduleConnect(Math.min(250 * 2 ** failureCount, MAX_RETRY_DELAY_MS));
    if (!failureCount++) return;
    const { status } = await sendRequest(`${getGameUrl()}stream/`, { method: "HEAD" });
    if (failureCount) reportStatus("stream", status === 200 ? 0 : status);
  };
  function connect() {
    disconnect();
    // A browser has six connections to a host, and hidden tabs would use them up.
    if (document.hidden) return;
    scheduleConnect(STREAM_TIMEOUT_MS / 4, true);
    source = new EventSource(`${getGameUrl()}stream/${stateQuery}`);
    source.onerror = handleError;
    source.addEventListener("ping", () => scheduleConnect(STREAM_TIMEOUT_MS, true));
    source.onmessage = ({ data }) => {
      failureCount = 0;
      scheduleConnect(STREAM_TIMEOUT_MS, true);
      reportStatus("stream", 200);
      handleState(data);
    };
  }

  for (const type of ["visibilitychange", "online"]) addEventListener(type, connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", disconnect);
  addEventListener("offline", () => reportStatus("stream", 0));
  connect();
  return connect;
}
