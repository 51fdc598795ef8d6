from pathlib import Path

from scorekeeper.errors import ValidationError
from scorekeeper.models import Group
from scorekeeper.transfer.score_sheets.application import apply_mapping
from scorekeeper.transfer.score_sheets.mapping import Choices
from scorekeeper.transfer.score_sheets.proposal.sheet import propose_mapping
from scorekeeper.transfer.score_sheets.reading.text import read_text
from scorekeeper.transfer.score_sheets.storage import import_sheet

SAMPLES = Path(__file__).parent / "samples"


def propose(text, **choices):
    return propose_mapping(read_text(text), Choices(**choices))


def read_result(text, **choices):
    mapping = propose(text, **choices)
    assert [question.message for question in mapping.questions] == []
    return apply_mapping(mapping)


def read_games(text, **choices):
    """Returns each game's names and rounds."""
    games = read_result(text, **choices).games
    return [(list(game.names), [list(round_.scores) for round_ in game.rounds]) for game in games]


def read_totals(text, **choices):
    return [dict(zip(game.names, game.totals, strict=True)) for game in read_result(text, **choices).games]


def import_text(text, **choices):
    """Imports rows of round scores into the first group, or else a new one."""
    games = read_result(text, **{"running_totals": False} | choices).games
    return import_sheet(games=games, group=Group.objects.first(), target=500, over=False)


def get_refusal(text, **choices):
    """Returns the open questions, or else the error."""
    try:
        mapping = propose(text, **choices)
        if not mapping.questions:
            apply_mapping(mapping)
    except ValidationError as error:
        return str(error)
    return " ".join(question.message for question in mapping.questions)
