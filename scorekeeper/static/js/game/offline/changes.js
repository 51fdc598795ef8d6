// The differences between provisional and confirmed scores. They are kept until the user dismisses them.
import { gameUrl } from "../connection.js";
import { getText } from "../dom.js";
import { gameKey, readStorage, writeStorage } from "../outbox.js";
import { formatSigned } from "../pad.js";
import { sumNumbers } from "./scoring.js";

/** @import {Outcome, QueuedRound} from "./types.js" */

/** @type {string[]} */
let changes = readStorage(`changes ${gameKey}`)?.changes ?? [];

export const listChanges = () => changes;

/** @param {string[]} sentences */
export function storeChanges(sentences, key = gameKey, url = gameUrl) {
  if (key === gameKey) changes = sentences;
  writeStorage(`changes ${key}`, sentences.length && { url, changes: sentences });
}

/**
 * @param {QueuedRound} item
 * @param {Outcome & {kind: "saved"}} outcome
 */
export function recordChanges({ saved }, { number, scores, remarks }) {
  const sentences = scores.flatMap(({ name, seats, score }) => {
    const seatScores = seats.map((seat) => saved?.scores[seat] ?? NaN);
    const provisional = sumNumbers(seatScores);
    if (provisional === score) return [];
    const values = { number, name, score: formatSigned(score), provisional: formatSigned(provisional) };
    return [getText(Number.isNaN(provisional) ? "countedScore" : "changedScore", values)];
  });
  storeChanges([...changes, ...sentences, ...(sentences.length ? remarks : [])]);
}
