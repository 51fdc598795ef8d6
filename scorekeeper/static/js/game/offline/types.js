// The types of submissions.py and presenters/offline_sheet.py, and those of the queue.
/** @import {Content, ServerState, TypedText} from "../types.js" */

/**
 * @typedef {object} RulesTable
 * @property {Record<string, number>} values By card.
 * @property {Record<string, {points: number, label: string, neighbours: string[]}[]>} choices A melded card's
 *   values, if they vary.
 * @property {Record<"score" | "melded" | "hand" | "sum", [number, number]>} limits
 * @property {number} minCardCount
 * @property {number | null} target
 * @property {number | null} roundLimit
 * @property {boolean} sharesTies
 * @property {{label: string, affectsNetScores: boolean}[]} pendingRules
 * @property {number} decks
 * @property {number} jokers
 * @property {boolean} pointsApart
 * @property {boolean} allAtOnce
 */

/** @typedef {{name: string, seats: number[], total: number, playing: boolean, won: boolean}} Side */
/**
 * @typedef {object} Row One round of the score sheet. The arrays are indexed by side.
 * @property {number} number
 * @property {(number | null)[]} scores
 * @property {number[]} [totals] Omitted for a round that is not counted.
 * @property {number | null} sideOut
 * @property {number} [id]
 * @property {number} [position] Of a round that the server has.
 * @property {QueuedRound} [item] Of a round that it lacks.
 */

/**
 * @typedef {object} Sheet
 * @property {number} revision
 * @property {string} rulesDigest
 * @property {number} roundCount
 * @property {boolean} isPlayingOn
 * @property {Side[]} sides
 * @property {Row[]} rounds
 * @property {{seat: number, text: string, rematchText: string}[]} dealers
 * @property {(ScoredContent & {id: number, position: number, isUndoable: boolean}) | null} lastRound
 * @property {number[]} pointsSeats
 * @property {RulesTable} table
 * @property {RulesTable | null} rematchTable
 */

/** @typedef {{version: string, html: string, styles: string}} PageCopy */
/**
 * @typedef {object} OfflineData
 * @property {string} url
 * @property {string} language
 * @property {Sheet} sheet
 * @property {Record<string, string>} texts
 * @property {string} styles
 * @property {string[]} modules
 * @property {Record<string, PageCopy>} [pages] By path below the game's URL.
 */

/** @typedef {[seat: number, card: string, copy: number, points: number]} Answer */
/** @typedef {{seat: number, content: Content, typed: TypedText[], version: string, base?: string}} QueuedEntry */
/**
 * @typedef {object} Decisions
 * @property {Answer[]} answers
 * @property {string} [acceptedVersions] The entries' versions when the user confirmed the warnings.
 */
/** @typedef {Decisions & {entries: QueuedEntry[]}} RoundContent */
/** @typedef {RoundContent & {scores: Record<number, number | null>}} ScoredContent Null awaits the server. */

/**
 * @typedef {object} QueuedRound
 * @property {"round"} kind
 * @property {string} id
 * @property {number} order
 * @property {number} draftId
 * @property {ScoredContent} [saved]
 * @property {RoundContent} [draft] With `saved`, a correction.
 * @property {ScoredContent} [previous] What `saved` was before its correction.
 * @property {string} [submissionId] Changes with `saved`, and sorts by time.
 * @property {string[]} [superseded] The ids of the operations that this round replaces.
 * @property {number} [reviewRound] The server's draft that now holds this round.
 * @property {{kind: "replace" | "append" | "merge", round: number}} [resolution]
 * @property {string[]} [sentVersions] The entry versions that the server may have received for this round.
 * @property {QueuedEntry[]} [retracted] Set, with no content, to remove a round that was undone or deleted.
 * @property {boolean} [omitsAbsent]
 * @property {{id: number, position: number, number: number, scores: ScoredContent["scores"]}} [corrects] The server's round
 *   that this is an edit of.
 */
/** @typedef {{kind: "rematch", id: string, order: number, endsGame: boolean}} QueuedRematch */
/** @typedef {QueuedRound | QueuedRematch} Item */
/**
 * @typedef {object} Cursor
 * @property {number | null} firstRound
 * @property {number} baseCount The number of saved rounds when the queue began.
 * @property {number[]} matched
 * @property {number[]} distinct
 */

/**
 * @typedef {object} Game The server's game with the queue applied, or a queued rematch.
 * @property {RulesTable} table
 * @property {Side[]} sides
 * @property {Row[]} rows
 * @property {Item[]} items
 * @property {number} roundCount
 * @property {boolean} isOver
 * @property {boolean} isTied
 * @property {string} deal
 */

/**
 * @typedef {{kind: "saved", position: number, number: number, remarks: string[],
 *     scores: {name: string, seats: number[], score: number}[]}
 *   | {kind: "retracted"}
 *   | {kind: "in-review", round: number, number: number}
 *   | {kind: "conflict", round: number, position: number, number: number, isSaved: boolean,
 *     serverVersion: string, clientVersion: string}
 *   | {kind: "players-absent", seats: number[]}
 *   | {kind: "game-over", roundCount: number}
 *   | {kind: "game-running", roundCount: number}
 *   | {kind: "refused", reason: string}
 *   | {kind: "rematch-started", url: string, storageKey: string, seats: Record<number, number>}} Outcome
 */
/** @typedef {{outcome: Outcome, state: ServerState}} SubmissionResponse */

export {};
