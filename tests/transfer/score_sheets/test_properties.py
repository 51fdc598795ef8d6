"""Random games in random layouts give the right totals or a question, never a wrong result."""

from random import Random

import pytest

from scorekeeper.transfer.score_sheets.application import apply_mapping
from tests.transfer.score_sheets.helpers import propose
from tests.transfer.score_sheets.random_sheets import generate_games, render_sheet

SHEETS_PER_SEED = 100


@pytest.mark.parametrize("seed", range(5))
def test_a_sheet_gives_the_right_totals_or_a_question(seed):
    rng = Random(seed)
    read_count = 0
    for _ in range(SHEETS_PER_SEED):
        games = generate_games(rng)
        text = render_sheet(games, rng)
        mapping = propose(text)
        if mapping.questions:
            continue
        actual = [dict(zip(game.names, game.totals, strict=True)) for game in apply_mapping(mapping).games]
        assert actual == [dict(zip(game.names, game.running_totals[-1], strict=True)) for game in games], text
        read_count += 1
    assert read_count > SHEETS_PER_SEED / 2
