"""Derives each game's `Summary` from its last checkpoint."""

from collections import defaultdict
from functools import lru_cache

import rummy
from scorekeeper.models import Seat, Summary
from scorekeeper.models.checkpoint import SeatAggregate
from scorekeeper.models.summary import Result, build_summary, encode_rules_title
from scorekeeper.selectors.score_sheet import SheetTotals


def summarize_totals(sheet: SheetTotals) -> Summary:
    results = {}
    if sheet.round_count:
        for seat in sheet.seats:
            aggregate = sheet.checkpoint.seats.get(seat.pk, SeatAggregate())
            results[seat.player_id] = _build_result(seat, aggregate)
        if sheet.standings.over:
            _add_final_results(sheet, results)
    return build_summary(sheet.game, _get_rules_key(sheet.rules, len(sheet.playing)), results.values())


@lru_cache(maxsize=256)
def _get_rules_key(rules: rummy.Rules, player_count: int) -> str:
    return encode_rules_title(rules.summarize(player_count))


def _build_result(seat: Seat, aggregate: SeatAggregate) -> Result:
    return Result(
        game=seat.game_id,
        player=seat.player_id,
        side=seat.side,
        round_count=aggregate.round_count,
        points=aggregate.points,
        best_score=aggregate.best_score,
        card_round_count=aggregate.card_round_count,
        went_out_count=aggregate.went_out_count,
        hand_penalty=aggregate.hand_penalty,
        max_hand_penalty=aggregate.max_hand_penalty,
        longest_run_length=len(aggregate.longest_run),
        longest_run=" ".join(aggregate.longest_run),
    )


def _add_final_results(sheet: SheetTotals, results: dict[int, Result]) -> None:
    balances: defaultdict[int, int] = defaultdict(int)
    for payer, payee, hundredths in sheet.payments:
        balances[payer.index] -= hundredths
        balances[payee.index] += hundredths
    for side in sheet.sides:
        partner_ids = [seat.player_id for seat in side.seats if not seat.left]
        for index, player_id in enumerate(partner_ids):
            results[player_id] = results[player_id]._replace(
                rank=side.rank,
                balance=(balances[side.index] + index) // len(partner_ids),  # shares that add up exactly
                largest_deficit=sheet.checkpoint.largest_deficits[side.index] if side.won else 0,
                winning_margin=max(0, sheet.get_lead(side)) if side.won else 0,
            )
