// A request that got no answer may still have saved its round, so undoing or deleting the round tells the server.
import { createOperationId } from "../outbox.js";
import { getOrderBefore, listItems, removeItem, storeItem } from "./queue.js";

/** @import {QueuedRound} from "./types.js" */

/** @param {QueuedRound} item */
const getRetractionId = (item) => `${item.id}-retraction`;

/** @param {QueuedRound} item */
export function queueRetraction(item) {
  const { saved, sentVersions, superseded } = item;
  // Only the first round of the queue is ever sent.
  const isFirst = listItems().every(
    (other) => other.order >= item.order || (other.kind === "round" && (other.corrects || other.retracted)),
  );
  if (!isFirst || !saved) return;
  storeItem({
    kind: "round",
    id: getRetractionId(item),
    order: getOrderBefore(item),
    draftId: 0,
    submissionId: createOperationId(),
    retracted: saved.entries,
    sentVersions,
    superseded,
  });
}

/** @param {QueuedRound} item It has been saved again, and its submission replaces the earlier version. */
export function cancelRetraction(item) {
  const retraction = listItems().find(({ id }) => id === getRetractionId(item));
  if (retraction) removeItem(retraction);
}
