// The one store. It runs the reducer, and connects it to the server, to storage and to the address bar.
import { connection, gameUrl, stateQuery, subscribeToStream, updateScoreboard } from "./connection.js";
import { getElement } from "./dom.js";
import {
  clientId,
  enqueueOperations,
  isTransient,
  loadPendingOperations,
  readStorage,
  setResponseHandler,
  writeStorage,
} from "./outbox.js";
import { waitForIdlePointers } from "./pointer.js";
import { createState, reduce, selectView } from "./reducer.js";

/** @import {Action, Operation, Outcome, Route, ServerState, View} from "./types.js" */

/** @type {((view: View) => void)[]} */
const viewListeners = [];
/** @type {((operation: Operation, outcome: Outcome) => void)[]} */
const outcomeListeners = [];
let state = createState(clientId, JSON.parse(getElement("#game").dataset.state ?? ""));
let view = selectView(state);
let lastUpdate = Promise.resolve();
/** @type {(view: View) => View} */
let decorateView = (plainView) => plainView;

/** @param {Operation} operation */
export const isLocal = (operation) => "round" in operation && operation.round < 0;

export const getState = () => state;
export const getView = () => view;

/** @param {(view: View) => void} listener */
export const subscribe = (listener) => viewListeners.push(listener);

/** @param {(operation: Operation, outcome: Outcome) => void} listener */
export const subscribeToOutcomes = (listener) => outcomeListeners.push(listener);

/**
 * Installs offline play. `listener` runs before the others, so that they find the scoreboard it has rendered.
 * @param {typeof decorateView} decorator
 * @param {(view: View) => void} listener
 */
export function extendStore(decorator, listener) {
  decorateView = decorator;
  viewListeners.unshift(listener);
}

/** @param {Action} action */
export function dispatch(action) {
  const previousRoute = state.route;
  state = reduce(state, action);
  if ("operations" in action) enqueueOperations(action.operations.filter((operation) => !isLocal(operation)));
  if (state.route !== previousRoute) writeAddress(previousRoute, state.route);
  notifyListeners();
}

/** @param {Route} route */
export const navigate = (route) => dispatch({ type: "navigated", route });

export function notifyListeners() {
  view = decorateView(selectView(state));
  // A listener may dispatch, so each gets the view as it is by then.
  for (const listener of viewListeners) listener(view);
}

/**
 * The route is in the fragment, so that Back and reload keep it. A round is one history entry.
 * @param {Route} previous
 * @param {Route} route
 */
function writeAddress(previous, route) {
  const fields = Object.entries(route).filter(([, value]) => value);
  const fragment = fields.map((field) => field.join("=")).join("&");
  if (fragment === location.hash.slice(1)) return;
  if (route.round && !previous.round) history.pushState("round", "", `${stateQuery}#${fragment}`);
  else if (route.round) history.replaceState(history.state, "", `#${fragment}`);
  else if (history.state && previous.round) history.back();
  else history.replaceState(null, "", location.pathname);
}

/** A dialog inside a round has no history entry, so Back closes it and the round's entry is put back. */
function handlePopState() {
  /** @type {HTMLDialogElement | null} */
  const dialog = document.querySelector("dialog[open]");
  if (!dialog || !state.route.round || location.hash) return readAddress();
  dialog.close();
  writeAddress({}, state.route);
}

function readAddress() {
  const { round, seat, zone } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  /** @type {Route} */
  const route = { round: Number(round), seat: Number(seat), zone: zone === "hand" ? zone : undefined };
  state = reduce(state, { type: "navigated", route });
  notifyListeners();
}

/**
 * @param {ServerState} server
 * @param {Operation[]} sent
 * @param {Record<string, Outcome>} outcomes
 */
export function receiveState(server, sent = [], outcomes = {}) {
  const applyUpdate = async () => {
    // The pad of a saved round stays until the scoreboard behind it has the new totals.
    await updateScoreboard(server.sheetRevision);
    await waitForIdlePointers();
    if (server.revision > state.server.revision)
      writeStorage("last-state", { url: gameUrl + stateQuery, state: server });
    else if (!sent.length) return;
    dispatch({ type: "received", server, acknowledgedIds: sent.map(({ id }) => id) });
    for (const operation of sent) {
      for (const listener of outcomeListeners) listener(operation, outcomes[operation.id]);
    }
  };
  // A failed update is reported as an unhandled rejection, and does not stop later ones.
  const update = lastUpdate.then(applyUpdate);
  lastUpdate = update.catch(() => {});
  return update.then();
}

export function restorePendingOperations() {
  dispatch({ type: "queued", operations: loadPendingOperations() });
}

export function startStore() {
  // The page may have come from the service worker's cache.
  const stored = readStorage("last-state");
  if (stored?.url === gameUrl + stateQuery)
    state = reduce(state, { type: "received", server: stored.state, acknowledgedIds: [] });
  history.scrollRestoration = "manual";
  setResponseHandler((response, sent) => receiveState(response.state, sent, response.outcomes));
  if (!isTransient) subscribeToStream((json) => receiveState(JSON.parse(json)));
  for (const type of ["status", "scoreboard"]) connection.addEventListener(type, notifyListeners);
  addEventListener("visibilitychange", restorePendingOperations);
  // In the capture phase, before page.js closes its dialog.
  addEventListener("popstate", handlePopState, true);
  restorePendingOperations();
  readAddress();
}
