"""Converts a sheet's games to the records of an export, so that both kinds of import share their storage."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext

import rummy
from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.models.breakdown import Breakdown, build_breakdown
from scorekeeper.transfer import format as schema
from scorekeeper.transfer.score_sheets.application import SheetRound
from scorekeeper.transfer.score_sheets.identity import IdentifiedGame


def build_game_record(
    identified: IdentifiedGame,
    rules: rummy.Rules,
    *,
    player_uids: Sequence[UUID],
    default_time: datetime,
    index: int,
    earlier_start: datetime | None,
    over: bool,
) -> schema.Game:
    """`default_time` is for undated rounds, and `index` keeps the games of one day in the sheet's order.

    `earlier_start` is that of a shorter version of the game, whose date a user may have edited.
    """
    game = identified.game
    if max(map(abs, game.totals)) > limits.MAX_TOTAL:
        message = gettext("A game's totals are further from 0 than the limit of %(limit)s.")
        raise ValidationError(message % {"limit": limits.MAX_TOTAL})
    offset = timedelta(milliseconds=index)
    times = [_localize_time(round_.played_at or default_time) + offset for round_ in game.rounds]
    started_at = min(*times, earlier_start or times[0])
    scores = [round_.scores for round_ in game.rounds]
    return schema.Game(
        uid=identified.uid,
        series=uuid4(),
        options=rules.to_dict(),
        imported=True,
        started_at=started_at,
        finished_at=max(times),
        # Home offers an imported game once this differs from `started_at`, which suits a game with no end.
        changed_at=started_at if rules.has_target else timezone.now(),
        ended_early=over and not rummy.standings(rules, scores, sides=len(game.names)).over,
        seats=[
            schema.Seat(player=uid, number=number, side=number, position=number)
            for number, uid in enumerate(player_uids)
        ],
        rounds=[
            _build_round(round_, position, time)
            for position, (round_, time) in enumerate(zip(game.rounds, times, strict=True), 1)
        ],
    )


def _localize_time(moment: datetime) -> datetime:
    return moment if timezone.is_aware(moment) else timezone.make_aware(moment)


def _build_round(round_: SheetRound, position: int, time: datetime) -> schema.Round:
    entries = [
        schema.Entry(
            seat=seat,
            by_points=True,
            points=str(score),
            score=score,
            breakdown=_build_points_breakdown(score),
        )
        for seat, score in enumerate(round_.scores)
    ]
    saved_at = time if round_.played_at else None
    return schema.Round(position=position, entries=entries, scores=list(round_.scores), saved_at=saved_at)


@lru_cache(maxsize=1024)
def _build_points_breakdown(score: int) -> Breakdown:
    """Does not check `score` against the pack: the rules that an old game was played by are unknown."""
    entries = [rummy.PointsEntry(score), rummy.PointsEntry(0)]
    return build_breakdown(rummy.arrange(rummy.Rules(), entries), 0, entries[0])
