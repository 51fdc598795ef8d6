"""A game's score sheet: its sides, their standings and its saved rounds."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

import rummy
from scorekeeper.db.compiled import CompiledQuery
from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Game, Round, Seat
from scorekeeper.models.checkpoint import Checkpoint, create_checkpoint, decode_checkpoint, pad_scores


@dataclass(frozen=True)
class Side:
    """A player, or a team."""

    index: int
    seats: list[Seat]  # its current seats or, if all have left, its former ones
    start: int
    total: int
    rank: int
    won: bool
    playing: bool

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return " & ".join(seat.player.name for seat in self.seats)

    @property
    def colour(self) -> int:
        return self.seats[0].colour


@dataclass(frozen=True)
class SheetTotals:
    """The state after the last saved round. Loading it takes constant time."""

    game: Game
    seats: list[Seat]  # clockwise, including those that have left
    sides: list[Side]
    standings: rummy.Standings
    last_round: Round | None

    @cached_property
    def rules(self) -> rummy.Rules:
        return self.game.rules

    @cached_property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.left]

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return get_checkpoint(self.seats, self.last_round)

    @property
    def round_count(self) -> int:
        return self.last_round.number if self.last_round else 0

    @property
    def ranked(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: (not side.playing, not side.won, -side.total))

    @property
    def winners(self) -> list[Side]:
        return [side for side in self.sides if side.won]

    @property
    def payments(self) -> list[tuple[Side, Side, int]]:
        """Payer, payee and hundredths."""
        payments = rummy.settle(self.rules, self.standings) if self.standings.over else ()
        return [(self.sides[p.payer], self.sides[p.payee], p.hundredths) for p in payments]

    def get_lead(self, side: Side) -> int:
        """Returns the total of `side` minus that of the best other side that is playing."""
        other_totals = [other.total for other in self.sides if other.playing and other is not side]
        return side.total - max(other_totals, default=side.total)

    def get_scores(self, round_: Round) -> list[int | None]:
        return pad_scores(round_.scores, len(self.sides))

    def get_next_dealer(self, open_round: Round | None) -> Seat:
        """Returns the dealer chosen for `open_round`, or else the player to the last dealer's left."""
        seats = {seat.pk: seat for seat in self.seats}
        dealer_id = self.last_round.dealer_id if self.last_round else None
        if open_round and open_round.dealer_id:
            if not seats[open_round.dealer_id].left:
                return seats[open_round.dealer_id]
            dealer_id = open_round.dealer_id
        playing = [not seat.left for seat in self.seats]
        return seats[rummy.find_next_dealer(dealer_id or self.seats[-1].pk, list(seats), playing)]


@dataclass(frozen=True)
class ScoreSheet(SheetTotals):
    """Adds every saved round, and `standings.running`. Loading it takes linear time."""

    rounds: list[Round]


@CompiledQuery
def _select_seats(game_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game_id).select_related("player").order_by("position", "pk")


def list_seats(game: Game) -> list[Seat]:
    seats = _select_seats(game.pk)
    for seat in seats:
        seat.game = game
    return seats


def get_open_round(game: Game) -> Round | None:
    """Returns the round being played. Undoing a save leaves a second open round after it."""
    return game.rounds.open().order_by("position").first()


def group_seats_by_side(seats: list[Seat]) -> list[list[Seat]]:
    """Returns, for each side, its current seats or, if all have left, its former ones."""
    side_count = max(seat.side for seat in seats) + 1
    seats_by_side = ([seat for seat in seats if seat.side == index] for index in range(side_count))
    return [[seat for seat in members if not seat.left] or members for members in seats_by_side]


def get_checkpoint(seats: list[Seat], saved_round: Round | None) -> Checkpoint:
    """Returns the checkpoint after `saved_round`, or for None the one before the first round."""
    return decode_checkpoint(saved_round.checkpoint) if saved_round else create_checkpoint(seats)


def load_sheet_totals(game: Game) -> SheetTotals:
    with read_snapshot():
        seats, last_round = list_seats(game), game.rounds.saved().order_by("position").last()
    return build_sheet_totals(game, seats, last_round)


def build_sheet_totals(game: Game, seats: list[Seat], last_round: Round | None) -> SheetTotals:
    checkpoint, is_ended = get_checkpoint(seats, last_round), game.ended_early and last_round is not None
    standings = rummy.build_standings(game.rules, checkpoint.standings, ended=is_ended)
    return SheetTotals(game, seats, _build_sides(seats, standings), standings, last_round)


def load_score_sheet(game: Game) -> ScoreSheet:
    with read_snapshot():
        return build_score_sheet(game, list_seats(game), list(game.rounds.saved().order_by("position")))


def build_score_sheet(game: Game, seats: list[Seat], rounds: list[Round]) -> ScoreSheet:
    """Computes the standings from the scores of `rounds`, which need not be stored."""
    initial = create_checkpoint(seats).standings
    side_count = len(initial.totals)
    standings = rummy.standings(
        game.rules,
        [pad_scores(round_.scores, side_count) for round_ in rounds],
        sides=side_count,
        start=initial.totals,
        playing=initial.playing,
        went_out=[round_.side_out for round_ in rounds],
        ended=game.ended_early and bool(rounds),
    )
    last_round = rounds[-1] if rounds else None
    return ScoreSheet(game, seats, _build_sides(seats, standings), standings, last_round, rounds)


def _build_sides(seats: list[Seat], standings: rummy.Standings) -> list[Side]:
    return [
        Side(
            index=index,
            seats=members,
            start=members[0].start,
            total=standings.totals[index],
            rank=standings.ranks[index],
            won=index in standings.winners,
            playing=standings.playing[index],
        )
        for index, members in enumerate(group_seats_by_side(seats))
    ]
