"""The functions of the current version that `benchmarks.seeding` calls."""

from scorekeeper.db import transactions
from scorekeeper.models import summary
from scorekeeper.services import demo, games

create_group = games.create_group
play_round = demo.play_simulated_round
write_transaction = transactions.write_transaction
decode_results = summary.decode_results
build_summary = summary.build_summary


def create_player(group, name):
    return games.get_or_create_player(group=group, name=name)


def start_game(group, names, rules):
    return games.start_game(group=group, names=names, rules=rules)
