"""The counterpart of `benchmarks.services`. It imports only when release 1.0 is on PYTHONPATH."""

from scorekeeper.actions import demo, games, writing

from scorekeeper.models import Summary
from scorekeeper.models.summary import pack, unpack

create_group = games.new_group
create_player = games.player_named
start_game = games.start_game
play_round = demo.play_a_round
write_transaction = writing.writing
decode_results = unpack


def build_summary(game, rules_key, results):
    return Summary(game=game, rules=rules_key, results=pack(results))
