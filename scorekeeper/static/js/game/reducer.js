// The page's state and its transitions. Everything here is pure.
/** @import {Action, Content, Draft, Entry, EntryOperation, Operation, Seat, ServerEntry, ServerState, State, View} from "./types.js" */

/**
 * @param {string} clientId
 * @param {ServerState} server
 * @returns {State}
 */
export function createState(clientId, server) {
  return { clientId, server, localDrafts: [], pending: [], route: {}, undoSteps: [], editedVersions: {} };
}

/**
 * @param {State} state
 * @param {Action} action
 * @returns {State}
 */
export function reduce(state, action) {
  switch (action.type) {
    case "received": {
      const server = action.server.revision > state.server.revision ? action.server : state.server;
      return { ...removePending(state, action.acknowledgedIds), server };
    }
    case "stored-locally": {
      const { localDrafts, acknowledgedIds, route = state.route } = action;
      return { ...removePending(state, acknowledgedIds), localDrafts, route };
    }
    case "queued":
      return { ...state, pending: [...state.pending, ...action.operations] };
    case "edited":
      return {
        ...recordEdit(addUndoStep(state, action.operations), action.operations),
        route: action.route ?? state.route,
      };
    case "undone": {
      const route = state.undoSteps.at(-1)?.route ?? state.route;
      return { ...recordEdit(state, action.operations), route, undoSteps: state.undoSteps.slice(0, -1) };
    }
    case "navigated":
      return { ...state, route: action.route };
  }
}

/**
 * @param {State} state
 * @param {string[]} ids
 * @returns {State}
 */
function removePending(state, ids) {
  return { ...state, pending: state.pending.filter(({ id }) => !ids.includes(id)) };
}

/**
 * @param {State} state
 * @returns {View}
 */
export function selectView(state) {
  const { clientId, server, pending, route } = state;
  const seats = pending.reduce(
    (current, operation) => applyToSeats(current, operation, clientId),
    server.seats,
  );
  const drafts = [...state.localDrafts, ...server.drafts].map((draft) => {
    const entries = draft.entries.map((entry) => selectOwnVersion(entry, clientId));
    /** @type {Draft} */
    const initial = { ...draft, entries, isStale: false, isSaving: false };
    return pending.reduce((current, operation) => applyToDraft(current, operation, clientId), initial);
  });
  const draft = drafts.find(({ id }) => id === route.round);
  const entry = draft?.entries.find(({ seat }) => seat === route.seat);
  return {
    seats,
    ownSeat: seats.find((seat) => seat.client === clientId && !seat.left),
    drafts,
    openDraft: drafts.find(({ correcting }) => !correcting),
    draft,
    entry,
    zone: route.zone === "hand" && draft && entry && needsHand(draft, entry) ? "hand" : "table",
    canUndo: listValidUndoSteps(state, draft).length > 0,
  };
}

/**
 * @param {Draft} draft
 * @param {Entry} entry
 */
export function needsHand(draft, entry) {
  return !entry.forgiven && (!entry.content.byPoints || draft.pointsApart);
}

/**
 * @param {ServerEntry} entry
 * @param {string} clientId
 * @returns {Entry}
 */
function selectOwnVersion({ current, alternatives, ...fields }, clientId) {
  const alternative = alternatives.find(({ author }) => author === clientId);
  const version = alternative ?? current;
  const isLocked = version.author !== "" && version.author !== clientId;
  return { ...fields, typed: [], ...version, isStale: false, isDisputed: Boolean(alternative), isLocked };
}

/**
 * @param {Seat[]} seats
 * @param {Operation} operation
 * @param {string} clientId
 */
function applyToSeats(seats, operation, clientId) {
  if (operation.kind !== "claim-seat") return seats;
  return seats.map((seat) => {
    if (seat.id === operation.seat) return { ...seat, client: clientId };
    return seat.client === clientId ? { ...seat, client: "" } : seat;
  });
}

/**
 * @param {Draft} draft
 * @param {Operation} operation
 * @param {string} clientId
 * @returns {Draft}
 */
function applyToDraft(draft, operation, clientId) {
  if (operation.kind === "claim-seat" || operation.round !== draft.id) return draft;
  const entries = draft.entries.map((entry) =>
    "base" in operation && operation.seat === entry.seat ? applyToEntry(entry, operation, clientId) : entry,
  );
  return { ...draft, entries, isStale: true, isSaving: operation.kind === "save-round" };
}

/**
 * @param {Entry} entry
 * @param {EntryOperation} operation
 * @param {string} clientId
 * @returns {Entry}
 */
function applyToEntry(entry, operation, clientId) {
  const updated = { ...entry, version: operation.id, isStale: true };
  const owned = { ...updated, author: clientId, isLocked: false };
  if (operation.kind === "put-entry") {
    const { content, typed } = operation;
    return { ...owned, content, typed, prompt: content.done ? "" : entry.prompt };
  }
  // The server rejects these unless they build on the current version, or has applied them already.
  if (operation.base !== entry.version) return entry;
  switch (operation.kind) {
    case "take-over-entry":
      return { ...owned, content: { ...entry.content, done: false } };
    case "revise-entry":
      return { ...updated, content: { ...entry.content, table: operation.table, hand: operation.hand } };
    case "release-card":
      return { ...updated, content: releaseCard(entry.content, operation.card) };
  }
}

/**
 * @param {Content} content
 * @param {string} code
 * @returns {Content}
 */
function releaseCard(content, code) {
  const zone = content.hand.includes(code) ? "hand" : "table";
  const index = content[zone].indexOf(code);
  return { ...content, [zone]: content[zone].filter((_, other) => other !== index), done: false };
}

/**
 * Returns the steps since the last change by anyone else to an entry that they would restore.
 * @param {State} state
 * @param {Draft | undefined} draft
 */
function listValidUndoSteps({ undoSteps, editedVersions }, draft) {
  const unchangedSeats = draft?.entries.filter(({ seat, version }) => editedVersions[seat] === version);
  const seatIds = unchangedSeats?.map(({ seat }) => seat) ?? [];
  let firstValidIndex = 0;
  undoSteps.forEach(({ route, snapshots }, index) => {
    const isValid = route.round === draft?.id && snapshots.every(({ seat }) => seatIds.includes(seat));
    if (!isValid) firstValidIndex = index + 1;
  });
  return undoSteps.slice(firstValidIndex);
}

/**
 * @param {State} state
 * @param {EntryOperation[]} operations
 * @returns {State}
 */
function addUndoStep(state, operations) {
  const { draft } = selectView(state);
  const entries = draft?.entries.filter((entry) => operations.some(({ seat }) => seat === entry.seat)) ?? [];
  const snapshots = entries.map(({ seat, content, typed }) => ({ seat, content, typed }));
  return { ...state, undoSteps: [...listValidUndoSteps(state, draft), { route: state.route, snapshots }] };
}

/**
 * @param {State} state
 * @param {EntryOperation[]} operations
 * @returns {State}
 */
function recordEdit(state, operations) {
  const versions = Object.fromEntries(operations.map(({ seat, id }) => [seat, id]));
  const editedVersions = { ...state.editedVersions, ...versions };
  return { ...state, editedVersions, pending: [...state.pending, ...operations] };
}
