"""Renames, merges and retires players. None of these changes a score."""

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import dateformat, timezone
from django.utils.translation import gettext

from scorekeeper.db.bulk import Table
from scorekeeper.db.transactions import write_transaction
from scorekeeper.errors import DuplicateNameError, ValidationError
from scorekeeper.formatting import isolate_text
from scorekeeper.models import Game, Payment, Player, Seat, Summary
from scorekeeper.models.names import clean_name, get_name_key
from scorekeeper.models.summary import replace_id
from scorekeeper.selectors.names import is_name_taken
from scorekeeper.services.appearances import update_appearances
from scorekeeper.services.notifications import refresh_scoreboards


def _list_player_games(player: Player) -> QuerySet[Game]:
    """Includes deleted games, because they can be restored."""
    return Game.objects.filter(pk__in=player.seats.values("game"))


def rename_player(*, player: Player, name: str) -> None:
    """Renames `player` in all games. Raises `DuplicateNameError` if the group already uses `name`."""
    name = clean_name(name)
    key = get_name_key(name)
    try:
        with write_transaction(player.group_id):
            if is_name_taken(player, name):
                raise _build_duplicate_name_error(name)
            refresh_scoreboards(_list_player_games(player))
            Player.objects.filter(pk=player.pk).update(name=name, key=key)
    except IntegrityError:
        # On PostgreSQL, a transaction that holds only a game's lock can add the name concurrently.
        raise _build_duplicate_name_error(name) from None
    player.name, player.key = name, key


def _build_duplicate_name_error(name: str) -> DuplicateNameError:
    message = gettext(
        "Someone else is already called %(name)s. Add an initial, or merge the two in Settings."
    )
    return DuplicateNameError(message % {"name": isolate_text(name)})


def retire_player(*, player: Player, retired: bool) -> None:
    with write_transaction(player.group_id):
        Player.objects.filter(pk=player.pk).update(retired=retired)


def merge_players(*, source: Player, target: Player) -> None:
    """Moves every seat and payment of `source` to `target`, and deletes `source`.

    Raises `ValidationError` unless they are two players of one group who never sat in the same game.
    """
    with write_transaction(target.group_id):
        source_games = _list_player_games(source)
        refresh_scoreboards(source_games)
        players = Player.objects.filter(group=target.group_id, pk__in=[source.pk, target.pk])
        if len(players.select_for_update()) != 2:
            raise ValidationError(gettext("Choose two different players of this group."))
        if shared_game := source_games.filter(seats__player=target).order_by("started_at").last():
            raise _build_shared_game_error(source, target, shared_game)
        summaries = Summary.objects.filter(game__in=source_games).values_list("pk", "results")
        Table(Summary, ["results"]).update_column(
            {pk: replace_id(results, "player", source.pk, target.pk) for pk, results in summaries}
        )
        Seat.objects.filter(player=source).update(player=target)
        Payment.objects.filter(payer=source).update(payer=target)
        Payment.objects.filter(payee=source).update(payee=target)
        update_appearances(games=_list_player_games(target))
        players.filter(pk=source.pk).delete()


def _build_shared_game_error(source: Player, target: Player, game: Game) -> ValidationError:
    if game.deleted_at:
        message = gettext(
            "%(source)s and %(target)s both sat in a game that can still be brought back, on %(date)s. "
            "Merging them would change its scores."
        )
    else:
        message = gettext(
            "%(source)s and %(target)s both sat in one game, on %(date)s. "
            "Merging them would change its scores."
        )
    date = dateformat.format(timezone.localtime(game.started_at), gettext("j F Y"))
    return ValidationError(
        message % {"source": isolate_text(source), "target": isolate_text(target), "date": date}
    )
