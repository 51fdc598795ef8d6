// The rounds and rematches that the server does not have yet. Each has a storage key of its own, so that two
// tabs never overwrite each other's, and holds the game's URL, so that "Forget this group" finds it.
import { gameUrl } from "../connection.js";
import { gameKey, isStorageAvailable, listStorageKeys, readStorage, writeStorage } from "../outbox.js";

/** @import {Cursor, Item, QueuedRound} from "./types.js" */

const CURSOR_ID = "cursor";

/** @type {Map<string, Item>} A copy of storage, and the only one if storage is unavailable. */
const itemsById = new Map();
/** @type {Cursor | undefined} */
let cursor;

export const getCursor = () => cursor;
export const listItems = () => [...itemsById.values()].sort((first, second) => first.order - second.order);
export const getNextOrder = () => (listItems().at(-1)?.order ?? 0) + 1;

/** @param {number | undefined} draftId */
export const findRound = (draftId) =>
  /** @type {QueuedRound | undefined} */ (
    listItems().find((item) => item.kind === "round" && item.draftId === draftId)
  );

/**
 * @param {string} id
 * @param {Item | Cursor} [value] Omitted to remove the key.
 */
function writeValue(id, value, key = gameKey, url = gameUrl) {
  writeStorage(`queued ${key} ${id}`, value && { url, value });
}

export function loadQueue() {
  if (!isStorageAvailable) return;
  itemsById.clear();
  cursor = undefined;
  for (const key of listStorageKeys(`queued ${gameKey} `)) {
    const value = readStorage(key)?.value;
    if (key.endsWith(` ${CURSOR_ID}`)) cursor = value;
    else if (value) itemsById.set(value.id, value);
  }
}

/** @param {Cursor} [value] */
export function storeCursor(value) {
  cursor = value;
  writeValue(CURSOR_ID, value);
}

/** @param {Item} item */
export function storeItem(item) {
  itemsById.set(item.id, item);
  writeValue(item.id, item);
}

/** @param {Item} item */
export function removeItem({ id }) {
  itemsById.delete(id);
  writeValue(id);
  if (!itemsById.size) storeCursor();
}

/** @returns {Cursor} */
const createRematchCursor = () => ({ firstRound: null, baseCount: 0, matched: [], distinct: [] });

/**
 * Moves `items` to a rematch's queue, and empties this game's. Repeating an interrupted move is harmless.
 * @param {Item[]} items
 * @param {string} key The rematch's storage key.
 * @param {string} url The rematch's.
 */
export function moveQueue(items, key, url) {
  if (items.length) writeValue(CURSOR_ID, createRematchCursor(), key, url);
  for (const item of items) writeValue(item.id, item, key, url);
  // The rematch goes last, or an interruption would leave its rounds in this game.
  for (const item of listItems().reverse()) removeItem(item);
}

/** @param {Item[]} items Those that the previous game's page could not put in storage. */
export function adoptQueue(items) {
  if (items.length) storeCursor(createRematchCursor());
  items.forEach(storeItem);
}

/** @param {Item} item Returns an order between that of `item` and that of its predecessor. */
export function getOrderBefore({ order }) {
  const earlierOrders = listItems().flatMap((other) => (other.order < order ? other.order : []));
  return (order + Math.max(order - 1, ...earlierOrders)) / 2;
}
