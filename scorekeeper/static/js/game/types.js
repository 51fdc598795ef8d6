// The types of operations.py and presenters/game_state.py, and those that the client derives from them.

/** @typedef {"table" | "hand"} Zone */
/** @typedef {{zone: Zone, text: string}} TypedText */

/**
 * @typedef {object} Content An empty `hand` is not entered, unless `wentOut` or `floating`.
 * @property {boolean} byPoints
 * @property {string[]} table
 * @property {string[]} hand
 * @property {string[][]} swipes
 * @property {string} points
 * @property {boolean} pointsApart
 * @property {string} handPoints
 * @property {boolean} wentOut
 * @property {boolean} floating
 * @property {boolean} allAtOnce
 * @property {number} adjustment
 * @property {string} note
 * @property {boolean} done
 */

/** @typedef {{id: string, round: number, seat: number, base: string}} EntryAddress */
/** @typedef {EntryAddress & {kind: "put-entry", content: Content, typed: TypedText[]}} PutEntry */
/** @typedef {EntryAddress & {kind: "take-over-entry"}} TakeOverEntry */
/** @typedef {EntryAddress & {kind: "revise-entry", table: string[], hand: string[]}} ReviseEntry */
/** @typedef {EntryAddress & {kind: "release-card", card: string, owner: number | null}} ReleaseCard */
/** @typedef {PutEntry | TakeOverEntry | ReviseEntry | ReleaseCard} EntryOperation */
/** @typedef {{id: string, kind: "claim-seat", seat: number | null, replace: boolean}} ClaimSeat */
/**
 * @typedef {object} RoundOperation The review's buttons carry further kinds, which only the server reads.
 * @property {string} id
 * @property {"save-round" | "abandon-correction"} kind
 * @property {number} round
 * @property {string} [digest]
 */
/** @typedef {EntryOperation | ClaimSeat | RoundOperation} Operation */

/**
 * @typedef {{kind: "applied" | "not-ready"}
 *   | {kind: "partly-read", unread: string[], surplus: string[], ambiguous: string,
 *     meanings: {cards: string[], text: string}[]}
 *   | {kind: "correction-opened", round: number}
 *   | {kind: "rejected", reason: string}} Outcome
 */

/**
 * @typedef {{id: number, name: string, colour: number, emoji: string, client: string, left: boolean,
 *   total: number}} Seat
 */
/**
 * @typedef {{version: string, author: string, content: Content, score: string, points: number,
 *   panel: string, typed?: TypedText[]}} Version
 */
/**
 * @typedef {{seat: number, forgiven: boolean, prompt: string, promptZone: Zone,
 *   totalBefore: number | null}} EntryFields
 */
/** @typedef {EntryFields & {current: Version, alternatives: Version[]}} ServerEntry */

/**
 * @typedef {object} DraftFields
 * @property {number} id
 * @property {number} number
 * @property {boolean} correcting
 * @property {number} decks
 * @property {number} jokers
 * @property {boolean} pointsApart
 * @property {boolean} allAtOnce
 * @property {string} digest
 * @property {number | null} askedSeat
 * @property {number} blockerCount
 * @property {string} review
 */

/** @typedef {DraftFields & {entries: ServerEntry[]}} StoredDraft */

/**
 * @typedef {object} ServerState
 * @property {number} revision
 * @property {number} sheetRevision
 * @property {Seat[]} seats
 * @property {{id: number, number: number}[]} corrections Those that have been modified.
 * @property {StoredDraft[]} drafts
 * @property {string} alerts
 */

/**
 * @typedef {object} LocalEntryFields
 * @property {TypedText[]} typed Text that the server has yet to read.
 * @property {boolean} isStale Its `score` and `panel` predate a pending operation.
 * @property {boolean} isDisputed It is this client's alternative to another client's version.
 * @property {boolean} isLocked Another client is its author.
 */
/** @typedef {EntryFields & Version & LocalEntryFields} Entry The version that this client works on. */
/** @typedef {DraftFields & {entries: Entry[], isStale: boolean, isSaving: boolean}} Draft */

/** @typedef {{round?: number, seat?: number, zone?: Zone}} Route No `seat` is the review; no `round`, the scoreboard. */
/** @typedef {{seat: number, content: Content, typed: TypedText[]}} EntrySnapshot */
/** @typedef {{route: Route, snapshots: EntrySnapshot[]}} UndoStep */

/**
 * @typedef {object} State
 * @property {string} clientId
 * @property {ServerState} server
 * @property {StoredDraft[]} localDrafts Those of offline play. Their ids are negative.
 * @property {Operation[]} pending Operations that `server` may not reflect yet, in order.
 * @property {Route} route
 * @property {UndoStep[]} undoSteps All for one round.
 * @property {Record<number, string>} editedVersions By seat, the version that `undoSteps` lead back from.
 */

/**
 * @typedef {{type: "received", server: ServerState, acknowledgedIds: string[]}
 *   | {type: "stored-locally", localDrafts: StoredDraft[], acknowledgedIds: string[], route?: Route}
 *   | {type: "queued", operations: Operation[]}
 *   | {type: "edited", operations: EntryOperation[], route?: Route}
 *   | {type: "undone", operations: EntryOperation[]}
 *   | {type: "navigated", route: Route}} Action
 */

/**
 * @typedef {object} View What the page shows: `server` with `pending` applied.
 * @property {Seat[]} seats
 * @property {Seat | undefined} ownSeat
 * @property {Draft[]} drafts
 * @property {Draft | undefined} openDraft
 * @property {Draft | undefined} draft The route's.
 * @property {Entry | undefined} entry The route's.
 * @property {Zone} zone
 * @property {boolean} canUndo
 */

export {};
