"""Finds the paper style, in which each round is added to the total above it."""

from operator import add

from scorekeeper.transfer.score_sheets.proposal.entries import Entry

MIN_MATCHING_ROWS = 2  # one could be chance
MIN_MATCHING_CELLS = 3


def find_alternating_totals(segment: list[Entry]) -> list[Entry]:
    """Returns the rows of totals. They may hold a miscalculation, which `apply_mapping` then names."""
    if any(entry.is_role_settled for entry in segment):
        return []
    # The first round is either its own total, or is repeated as one.
    for first_total in (0, 1):
        totals, rounds = segment[first_total::2], segment[first_total + 1 :: 2]
        if first_total and (len(totals) < 2 or segment[0].scores != segment[1].scores):
            continue
        steps = list(zip(totals, rounds, totals[1:], strict=False))
        row_count, cell_count = first_total, 0
        for before, round_, after in steps:
            sums = tuple(map(add, before.scores, round_.scores, strict=True))
            row_count += sums == after.scores
            # A blank or a zero matches too easily.
            cells = zip(round_.scores, sums, after.scores, strict=True)
            cell_count += sum(score != 0 and expected == total for score, expected, total in cells)
        has_matching_rows = row_count >= MIN_MATCHING_ROWS and 2 * row_count > len(steps)
        min_cell_count = max(MIN_MATCHING_CELLS, len(steps) * len(segment[0].scores) / 2)
        if has_matching_rows or cell_count >= min_cell_count:
            return totals[1 - first_total :]
    return []
