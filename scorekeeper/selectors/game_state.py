"""Everything that clients need in order to enter and correct a game's rounds."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import QuerySet

from scorekeeper.db.compiled import CompiledQuery
from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import AlternativeEntry, Entry, Game, Round, Seat
from scorekeeper.selectors.drafts import Draft, build_drafts, load_entries
from scorekeeper.selectors.score_sheet import list_seats


@dataclass(frozen=True)
class GameState:
    game: Game
    seats: list[Seat]
    # Undoing a save leaves later open rounds waiting behind the first.
    open_drafts: list[Draft]
    # Only those that were asked for or have alternatives, so that the others cost a tap nothing.
    corrections: list[Draft]
    # The saved rounds of `corrections`, and those that have alternatives, by position.
    saved_drafts: dict[int, Draft]
    # The number of every correction that is not pristine, by its id.
    modified_corrections: dict[int, int] = field(default_factory=dict)

    @property
    def current_draft(self) -> Draft | None:
        """The round being played, unless the game is over."""
        return None if self.game.finished_at or not self.open_drafts else self.open_drafts[0]

    @property
    def disputed_drafts(self) -> list[Draft]:
        """Saved rounds for which a different version of an entry arrived late."""
        return [draft for draft in self.saved_drafts.values() if draft.list_conflicts()]

    def find_unsaved_draft(self, round_id: int) -> Draft | None:
        drafts = (*self.open_drafts, *self.corrections)
        return next((draft for draft in drafts if draft.round.pk == round_id), None)

    def is_modified(self, correction: Draft) -> bool:
        """Whether `correction` holds anything that the saved round does not."""
        saved = self.saved_drafts[correction.round.position]
        if correction.alternatives or correction.round.answers != saved.round.answers:
            return True
        pairs = zip(correction.entries, saved.entries, strict=True)
        return not all(entry.is_equivalent(saved_entry) for entry, saved_entry in pairs)


def load_game_state(game: Game, round_ids: Collection[int] = ()) -> GameState:
    """The state includes the correction, if there is one, of each round that `round_ids` has a version of."""
    # A concurrent write must not leave a correction without its saved round.
    with read_snapshot():
        return _load_game_state(game, round_ids)


def _load_game_state(game: Game, round_ids: Collection[int]) -> GameState:
    seats = list_seats(game)
    alternatives = _list_alternatives(game.pk)
    open_drafts = build_drafts(game, seats, _list_open_rounds(game.pk), _list_open_entries(game.pk))
    positions = {alternative.position for alternative in alternatives}
    if other_ids := set(round_ids) - {draft.round.pk for draft in open_drafts}:
        positions.update(game.rounds.filter(pk__in=other_ids).values_list("position", flat=True))
    drafts = []
    if positions:
        rounds = game.rounds.filter(status__in=[Round.Status.SAVED, Round.Status.CORRECTING])
        drafts = load_entries(game, seats, list(rounds.filter(position__in=positions).order_by("position")))
    corrections = [draft for draft in drafts if draft.correcting]
    saved_drafts = {d.round.position: d for d in drafts if d.round.status == Round.Status.SAVED}
    # A correction takes over the alternatives of its saved round.
    by_position = saved_drafts | {draft.round.position: draft for draft in (*open_drafts, *corrections)}
    for alternative in alternatives:
        draft = by_position.get(alternative.position)
        if draft and draft.find_entry(alternative.seat_id):
            draft.alternatives.append(alternative)
    modified_corrections = dict(_list_modified_corrections(game.pk))
    return GameState(game, seats, open_drafts, corrections, saved_drafts, modified_corrections)


@CompiledQuery
def _list_alternatives(game_id: int) -> QuerySet[AlternativeEntry]:
    return AlternativeEntry.objects.filter(game=game_id).order_by("pk")


@CompiledQuery
def _list_open_rounds(game_id: int) -> QuerySet[Round]:
    return Round.objects.open().filter(game=game_id).order_by("position")


@CompiledQuery
def _list_open_entries(game_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(round__game=game_id, round__status=Round.Status.OPEN)


@CompiledQuery
def _list_modified_corrections(game_id: int) -> QuerySet[Round, tuple[int, int]]:
    corrections = Round.objects.correcting().filter(game=game_id, is_pristine=False)
    return corrections.order_by("position").values_list("pk", "number")
