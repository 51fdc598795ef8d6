import json

import pytest
from django.db import transaction
from hypothesis import strategies as st

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.exporting import encode_export
from scorekeeper.transfer.importing import import_games
from scorekeeper.transfer.reading import read_export
from tests.fuzz.mutations import mutate_json
from tests.fuzz.runner import run_fuzzer
from tests.game_driver import GameDriver
from tests.sample_group import collect_page_texts, create_sample_group


@pytest.mark.django_db
def test_a_changed_export_is_refused_or_opens_and_exports_again(client):
    valid_export = json.loads(encode_export(create_sample_group()))

    def check_export(rng):
        document = mutate_json(valid_export | {"games": [rng.choice(valid_export["games"])]}, rng)
        with transaction.atomic():
            try:
                export = read_export(json.dumps(document))
                group = import_games(export=export, group=None).group
            except ValidationError:
                return
            collect_page_texts(group)
            for game in group.games.filter(deleted_at=None):
                assert client.get(GameDriver(game=game).url()).status_code == 200
            assert len(read_export(encode_export(group).decode()).games) <= len(export.games)
            transaction.set_rollback(True)

    run_fuzzer(st.randoms(use_true_random=True), check_export, batch_size=30)
