// The data that offline play needs: kept current while there is a signal, and kept in storage.
import { gameUrl, getFailure, sendRequest } from "../connection.js";
import { fetchOfflineData } from "../offline_loader.js";
import { gameKey, listStorageKeys, writeStorage } from "../outbox.js";
import { getState, notifyListeners } from "../store.js";
import { extractPageCopy } from "./page_copies.js";

/** @import {OfflineData} from "./types.js" */

const RETRY_DELAY_MS = 2000;

/** @type {OfflineData} */
let data;
let isRefreshing = false;

export const getData = () => data;

/** @param {OfflineData} value */
export function setData(value) {
  data = value;
  // Only the last game opens offline, but one with queued rounds needs its data to show them.
  for (const key of listStorageKeys("offline ")) {
    if (!listStorageKeys(`queued ${key.split(" ")[1]} `).length) writeStorage(key);
  }
  writeStorage(`offline ${gameKey}`, data);
}

/** Removes what a link that has been replaced may no longer read. The queue is the user's own input. */
export function removeStoredData() {
  writeStorage(`offline ${gameKey}`);
  writeStorage("last-state");
}

const isSheetStale = () => data.sheet.revision < getState().server.sheetRevision;

/** @returns {Record<string, string>} By path below the game's URL, the version of each page to copy. */
function getPageVersions() {
  const { rounds, rulesDigest } = data.sheet;
  const roundPages = rounds.map((row) => [`rounds/${row.position}/`, JSON.stringify(row)]).reverse();
  // No revision covers the group's note on the Rules page, so each page load fetches that again.
  return { "rules/": rulesDigest + performance.timeOrigin, ...Object.fromEntries(roundPages) };
}

const findStalePage = () =>
  Object.entries(getPageVersions()).find(([path, version]) => data.pages?.[path]?.version !== version);

/** Returns whether the request succeeded. */
async function refreshSheet() {
  const fetched = await fetchOfflineData(gameUrl);
  // Only the sheet, because a server that has been upgraded lists modules that this page does not run.
  if (fetched) setData({ ...data, sheet: fetched.sheet });
  return Boolean(fetched);
}

/** @param {[path: string, version: string]} page Returns whether the request succeeded. */
async function refreshPage([path, version]) {
  // A round that has just been deleted redirects to the game.
  const { status, body } = await sendRequest(gameUrl + path, { redirect: "error" });
  const copy = status === 200 && extractPageCopy(body, version);
  if (!copy) return false;
  const versions = getPageVersions();
  const otherPages = Object.entries(data.pages ?? {}).filter(([otherPath]) => otherPath in versions);
  setData({ ...data, pages: { ...Object.fromEntries(otherPages), [path]: copy } });
  return true;
}

/** Makes one request at a time, so that a tap never waits for a connection. */
export async function refreshData() {
  if (isRefreshing || getFailure()) return;
  const stalePage = isSheetStale() ? undefined : findStalePage();
  if (!stalePage && !isSheetStale()) return;
  isRefreshing = true;
  const hasSucceeded = await (stalePage ? refreshPage(stalePage) : refreshSheet());
  const resume = () => {
    isRefreshing = false;
    refreshData();
  };
  // The state can stay ahead of the server, as after a restore from a backup.
  setTimeout(resume, hasSucceeded && !isSheetStale() ? 0 : RETRY_DELAY_MS);
  if (hasSucceeded && !stalePage) notifyListeners();
}
