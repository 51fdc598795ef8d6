// Converts the queue that release 1.0 left in storage. Its taps changed single cards or fields.
import { BLANK_CONTENT } from "./blank_content.js";
import { setCopies } from "./content.js";

/** @import {Content, Draft, PutEntry} from "./types.js" */
/** @typedef {{kind: string, round: number, seat?: number, [field: string]: any}} Tap */

/** @type {Record<string, (content: Content, tap: Tap) => Partial<Content>>} */
const EFFECTS = {
  cards(content, { cards }) {
    for (const [code, tableCount, handCount] of cards) {
      content = setCopies(setCopies(content, "table", code, tableCount), "hand", code, handCount);
    }
    return { ...content, byPoints: false, done: false };
  },
  type: () => ({ byPoints: false, done: false }),
  // That release showed `25-` as +25, so such an entry is left for the player to finish.
  points: (_, { points, hand }) => ({
    byPoints: true,
    points,
    handPoints: hand,
    pointsApart: hand !== "",
    done: false,
  }),
  way: (_, { byPoints }) => ({ byPoints, done: false }),
  done: ({ points }, { wentOut }) => ({ wentOut, done: !points.endsWith("-") }),
  reopen: () => ({ wentOut: false, done: false }),
  "all-at-once": (_, { on }) => ({ allAtOnce: on }),
  adjust: (_, { points, note }) => ({ adjustment: points, note }),
};

/**
 * Returns one operation for each entry. It builds on the stored entry only if this client is its author.
 * Answers and fixes are left out, since the review asks for them again.
 * @param {Tap[]} taps
 * @param {Draft[]} drafts
 * @param {string} clientId
 * @param {() => string} createId
 */
export function convertTaps(taps, drafts, clientId, createId) {
  /** @type {Map<string, PutEntry>} */
  const operations = new Map();
  for (const tap of taps) {
    const { kind, round, seat } = tap;
    if (!seat || !EFFECTS[kind] || (tap.fix && kind === "cards")) continue;
    const draft = drafts.find(({ id }) => id === round);
    const own = draft?.entries.find(
      (entry) => entry.seat === seat && (entry.author === clientId || draft.correcting),
    );
    const operation = operations.get(`${round} ${seat}`) ?? {
      kind: "put-entry",
      id: createId(),
      round,
      seat,
      base: own?.version ?? "none",
      content: own?.content ?? BLANK_CONTENT,
      typed: [],
    };
    const content = { ...operation.content, ...EFFECTS[kind](operation.content, tap) };
    content.pointsApart = draft?.pointsApart ?? content.pointsApart;
    const typed =
      kind === "type" ? [...operation.typed, { zone: tap.place, text: tap.text }] : operation.typed;
    operations.set(`${round} ${seat}`, { ...operation, content, typed });
  }
  return [...operations.values()];
}
