import json

import pytest
from hypothesis import strategies as st

from tests.fuzz.mutations import send_random_operation
from tests.fuzz.runner import run_fuzzer
from tests.game_driver import GameDriver

OPERATIONS_PER_EXAMPLE = 10


@pytest.mark.django_db
def test_no_sequence_of_operations_gives_a_server_error(client):
    def check_operations(rng):
        game = GameDriver(jokers=rng.choice([0, 2]), going_out_bonus=rng.choice([0, 25]), target=100_000)
        for number in range(OPERATIONS_PER_EXAMPLE):
            send_random_operation(client, game, str(number), rng)
        assert client.get(game.url("story")).status_code == 200

    run_fuzzer(st.randoms(use_true_random=True), check_operations, batch_size=10)


@pytest.mark.django_db
def test_no_damaged_request_body_gives_a_server_error(client):
    game = GameDriver()
    url = game.url("operations")
    valid_body = json.dumps({"client": "a", "operations": [game.build_put(0, "30-8") | {"id": "1"}]}).encode()
    fragments = [b"\xff", b"\\ud800", b"\\u0000", b"9" * 5000, b"1e999", b'"x":' + b"[" * 100_000]

    def check_body(example):
        index, length, fragment = example
        body = valid_body[:index] + fragment + valid_body[index + length :]
        assert client.post(url, body, "application/json").status_code in (200, 400)

    edits = (
        st.integers(0, len(valid_body)),
        st.integers(0, 3),
        st.sampled_from(fragments) | st.binary(max_size=3),
    )
    run_fuzzer(st.tuples(*edits), check_body)
