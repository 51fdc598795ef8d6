"""Loads the scoreboard as one link may see it."""

from dataclasses import replace

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Game
from scorekeeper.presenters.milestones import list_milestone_lines
from scorekeeper.presenters.scoreboard import ScoreboardView, build_scoreboard_view
from scorekeeper.presenters.tallies import build_tally
from scorekeeper.selectors.milestones import load_scoreboard_milestones
from scorekeeper.selectors.scoreboard import load_scoreboard
from scorekeeper.selectors.tallies import has_earlier_game, load_table_evening
from scorekeeper.views.access import Access


def load_scoreboard_view(access: Access, game: Game) -> ScoreboardView:
    """The tally counts only games that `access` reaches. Milestones reveal history, so need membership."""
    with read_snapshot():
        scoreboard = load_scoreboard(game)
        evening = load_table_evening(game, scoreboard.sheet.seats, access.games)
        is_partial = not access.is_member and len(evening.games) > 1 and has_earlier_game(evening)
        milestones = list_milestone_lines(load_scoreboard_milestones(scoreboard)) if access.is_member else []
    view = build_scoreboard_view(scoreboard, access.url("game", game.pk))
    return replace(view, tally=build_tally(evening, game, is_partial=is_partial), milestones=milestones)
