"""The view model of Home."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext

import rummy
from scorekeeper import limits
from scorekeeper.forms.new_game import NewGameForm
from scorekeeper.models import Game, Group, HouseRules, Player, Seat
from scorekeeper.presenters.history import Totals, build_totals, describe_game
from scorekeeper.presenters.other_games import OtherGame, format_game_title, list_other_games
from scorekeeper.presenters.rule_text import summarize_rules
from scorekeeper.presenters.rules_picker import RulesPicker, build_rules_picker
from scorekeeper.presenters.tallies import Tally, build_tally
from scorekeeper.selectors.groups import RunningGame
from scorekeeper.selectors.tallies import TableEvening

# A recipe's title is the same for every table that can have pairs.
SUMMARY_PLAYER_COUNT = 4


@dataclass(frozen=True)
class GameCard:
    url: str
    game: Game
    title: str
    outcome: str
    totals: Totals


@dataclass(frozen=True)
class PlayerRow:
    name: str
    start_total: str
    is_visible: bool


@dataclass(frozen=True)
class HomePage:
    title: str
    has_group: bool
    has_known_groups: bool
    games: Sequence[GameCard]
    last_result: GameCard | None
    last_tally: Tally | None
    other_games: Sequence[OtherGame]
    needs_link_reminder: bool
    frequent_players: Sequence[Player]
    player_rows: Sequence[PlayerRow]
    are_totals_open: bool
    picker: RulesPicker
    idempotency_token: str


def build_home_page(
    *,
    form: NewGameForm,
    group: Group | None,
    recipe: rummy.Recipe,
    running_games: Sequence[RunningGame],
    group_games: Sequence[RunningGame],
    last_game: Game | None,
    last_evening: TableEvening | None,
    is_link_kept: bool,
    frequent_players: Sequence[Player],
    house_rules: Sequence[HouseRules],
    has_known_groups: bool,
) -> HomePage:
    player_rows = _build_player_rows(form.list_submitted_rows())
    summary = summarize_rules(recipe.rules(SUMMARY_PLAYER_COUNT), SUMMARY_PLAYER_COUNT)
    return HomePage(
        title=group.name if group and group.name else gettext("Rummy 500"),
        has_group=group is not None,
        has_known_groups=has_known_groups,
        games=[_build_game_card(running.game, running.seats, running.link) for running in running_games],
        last_result=_build_game_card(last_game, list(last_game.seats.all()), group.link)
        if group and last_game
        else None,
        last_tally=build_tally(last_evening, last_game) if last_evening and last_game else None,
        other_games=list_other_games(group_games),
        needs_link_reminder=group is not None and not is_link_kept,
        frequent_players=frequent_players,
        player_rows=player_rows,
        are_totals_open=any(row.start_total for row in player_rows),
        picker=build_rules_picker(form, summary=summary, house_rules=house_rules, may_save=True),
        idempotency_token=secrets.token_urlsafe(16),
    )


def _build_game_card(game: Game, seats: Sequence[Seat], link: str) -> GameCard:
    totals = build_totals(list(seats))
    url = reverse("game", args=[link, game.pk])
    return GameCard(url, game, format_game_title(seats), describe_game(game, totals), totals)


def _build_player_rows(submitted_rows: list[tuple[str, str]]) -> list[PlayerRow]:
    """Returns `MAX_PLAYERS` rows. The submitted ones and one more are visible."""
    visible_count = max(limits.MIN_PLAYERS, len(submitted_rows) + 1)
    padded_rows = [*submitted_rows, *[("", "")] * limits.MAX_PLAYERS][: limits.MAX_PLAYERS]
    return [PlayerRow(name, total, index < visible_count) for index, (name, total) in enumerate(padded_rows)]
