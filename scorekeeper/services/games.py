"""Starts games, and creates the groups and players that they need."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

import rummy
from scorekeeper import limits
from scorekeeper.db.transactions import NEW_GROUP, get_next_revision, lock_game, write_transaction
from scorekeeper.errors import DuplicateNameError, ValidationError
from scorekeeper.formatting import format_list, isolate_text, translate_message
from scorekeeper.models import Game, Group, Player, Seat
from scorekeeper.models.appearance import AppearanceCounter, assign_seat_appearances
from scorekeeper.models.names import clean_name, get_folded_name_key, get_name_key
from scorekeeper.selectors.chosen_rules import get_chosen_rules, has_fixed_joker_count
from scorekeeper.selectors.names import match_players
from scorekeeper.selectors.score_sheet import load_sheet_totals
from scorekeeper.services.totals import recompute_totals

TEAM_PLAYER_COUNTS = (4, 6, 8)


class UnplayableRulesError(ValidationError):
    """This number of players cannot play by these rules."""


def validate_rules(*, rules: rummy.Rules, player_count: int) -> None:
    """Raises `UnplayableRulesError` unless `player_count` players can play by `rules`."""
    try:
        rules.check(player_count)
    except rummy.RulesError as error:
        sentences = [translate_message(error.message)]
        if rules.teams and player_count not in TEAM_PLAYER_COUNTS:
            sentences.append(gettext("A game with partners takes four, six or eight players."))
        raise UnplayableRulesError(" ".join(sentences)) from error


def validate_start_total(*, rules: rummy.Rules, name: str, total: int) -> None:
    """Raises `ValidationError` if `total` is not below the target of `rules`."""
    if rules.deals is None and rules.target is not None and total >= rules.target:
        message = gettext("%(name)s must start below the target of %(target)s.")
        raise ValidationError(message % {"name": isolate_text(name), "target": rules.target})


def get_or_create_player(*, group: Group, name: str) -> Player:
    return get_or_create_players(group=group, names=[name])[0]


def get_or_create_players(*, group: Group, names: Sequence[str]) -> list[Player]:
    """Returns a different player for each of `names`. Call it inside a write transaction.

    Raises `DuplicateNameError` if two names are equal with apostrophes folded, unless they are the names of
    two existing players.
    """
    names = [clean_name(name) for name in names]
    matches = match_players(group, names)
    matches_by_key: dict[str, list[Player | None]] = {}
    for name, match in zip(names, matches, strict=True):
        namesakes = matches_by_key.setdefault(get_folded_name_key(name), [])
        if namesakes and (match is None or None in namesakes or match in namesakes):
            message = gettext("%(name)s is there twice. Add an initial to tell two people apart.")
            raise DuplicateNameError(message % {"name": isolate_text(name)})
        namesakes.append(match)
    counter = AppearanceCounter(group.players.all() if None in matches else ())
    return [match or _create_player(group, name, counter) for name, match in zip(names, matches, strict=True)]


def _create_player(group: Group, name: str, counter: AppearanceCounter) -> Player:
    player = Player(name=name)
    counter.assign_default(player)
    values = {"name": name, "colour": player.colour, "emoji": player.emoji}
    return group.players.get_or_create(key=get_name_key(name), defaults=values)[0]


def create_group(*, address: str = "") -> Group:
    """Creates a group, within an hourly limit for the client's `address`. No `address` has no limit."""
    address_hash = salted_hmac("new group", address, algorithm="sha256").hexdigest() if address else ""
    with write_transaction(NEW_GROUP):
        one_hour_ago = timezone.now() - timedelta(hours=1)
        recent_groups = Group.objects.filter(created_from=address_hash, created_at__gt=one_hour_ago)
        if address and recent_groups.count() >= limits.MAX_NEW_GROUPS_PER_HOUR:
            raise ValidationError(
                gettext("Too many new groups from this address. Open your group's link, or try in an hour.")
            )
        return Group.objects.create(created_from=address_hash)


def start_game(
    *,
    group: Group | None,
    names: Sequence[str],
    rules: rummy.Rules,
    start_totals: Sequence[int | None] = (),
    chosen_options: dict[str, Any] | None = None,
    idempotency_token: str = "",
    address: str = "",
) -> Game:
    """Starts a game, in a new group if `group` is None. `start_totals` is empty or parallel to `names`.

    Repeating a call with the same `idempotency_token` returns the same game, until it has a saved round.
    """
    validate_rules(rules=rules, player_count=len(names))
    side_totals = _resolve_side_totals(rules, names, start_totals or [None] * len(names))
    start_key = ""
    if idempotency_token:
        arguments = (idempotency_token, group and group.pk, list(names), side_totals, rules.to_dict())
        start_key = salted_hmac("start", repr(arguments), algorithm="sha256").hexdigest()
    with write_transaction(group or NEW_GROUP):
        duplicates = Game.objects.accessible().filter(start_key=start_key, rounds_played=0)
        if start_key and (game := duplicates.first()):
            return game
        group = group or create_group(address=address)
        players = get_or_create_players(group=group, names=names)
        return _create_game(
            group, players, rules, side_totals, start_key=start_key, chosen_options=chosen_options
        )


def start_rematch(*, game_id: int) -> Game:
    """Returns the game's latest rematch, or starts one from zero with the same seats and the next dealer."""
    with lock_game(game_id) as game:
        if rematch := game.list_rematches().order_by("pk").last():
            return rematch
        if not game.finished_at:
            raise ValidationError(gettext("This game is still on."))
        sheet = load_sheet_totals(game)
        rules = get_chosen_rules(game)
        seats = sorted(sheet.playing, key=lambda seat: seat.number if rules.teams else seat.position)
        rematch = _create_game(
            game.group,
            [seat.player for seat in seats],
            rules,
            [0] * rules.count_sides(len(seats)),
            series=game.series,
            chosen_options=game.chosen_options if has_fixed_joker_count(game) else None,
        )
        for seat in seats:
            rematch.seats.filter(player=seat.player).update(client_id=seat.client_id, position=seat.position)
        rematch.rounds.update(dealer=rematch.seats.get(player=sheet.get_next_dealer(None).player))
        game.sheet_revision = game.revision
        game.save(update_fields=["sheet_revision"])
        return rematch


def _resolve_side_totals(
    rules: rummy.Rules, names: Sequence[str], start_totals: Sequence[int | None]
) -> list[int]:
    """Returns each side's starting total. A team's total may be given for any or all of its players."""
    side_totals = []
    for side in range(rules.count_sides(len(names))):
        indexes = [index for index in range(len(names)) if rules.get_side(index) == side]
        side_name = format_list(names[index] for index in indexes)
        totals = {total for index in indexes if (total := start_totals[index]) is not None}
        if len(totals) > 1:
            message = gettext("%(names)s are partners and share one total. Type it for just one of them.")
            raise ValidationError(message % {"names": side_name})
        total = totals.pop() if totals else 0
        validate_start_total(rules=rules, name=side_name, total=total)
        side_totals.append(total)
    return side_totals


def _create_game(
    group: Group, players: Sequence[Player], rules: rummy.Rules, side_totals: Sequence[int], **fields: Any
) -> Game:
    game = group.games.create(options=rules.to_dict(), revision=get_next_revision(0), **fields)
    seats = []
    for index, player in enumerate(players):
        side = rules.get_side(index)
        seats.append(
            Seat(game=game, player=player, number=index, position=index, side=side, start=side_totals[side])
        )
    assign_seat_appearances(seats)
    Seat.objects.bulk_create(seats)
    recompute_totals(game)
    return game
