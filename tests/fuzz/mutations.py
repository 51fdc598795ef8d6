"""Random changes to valid input, for the fuzzers and the seeded tests."""

import json

from tests.game_driver import list_actions

TEXTS = [
    *("", " ", "0", "1", "2", "-1", "−5", "1e9", "NaN", "1_0", "9" * 30, "9" * 5000, "²", "٣", "True", "on"),
    *(
        "\0",
        "a\0b",
        "\u202e",
        "\u200b",
        "😀",
        "ß" * 30,
        "\u0344" * 30,
        "<b>",
        "%",
        "'",
        '"',
        "\r\n",
        "{",
        "[]",
    ),
    *("0001-01-01", "9999-12-31", "2026-02-30", "2026-12-24", "x" * 600, "Ann", "4h", "JK", "4-7h", "typed"),
]
VALUES = [
    *TEXTS,
    "\ud800",
    None,
    True,
    False,
    0,
    1,
    2,
    3,
    7,
    -1,
    1.5,
    10**6,
    2**63,
    10**40,
    [],
    {},
    [[]],
    ["4h"],
    [None],
]
WORDS = [*TEXTS, "four", "of", "clubs", "to", "through", "ace", "10", "♥", "-", "and", "jokers", "two"]
OTHER_KINDS = ("set-going-out", "claim-seat", "set-count-anyway", "save-round", "take-over-entry")


def mutate_json(value, rng):
    """The same JSON, with one part changed, left out or doubled."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.08:
        similar = [other for other in VALUES if type(other) is type(value)]
        return rng.choice(similar if similar and rng.random() < 0.7 else VALUES)
    value = value.copy()
    keys = list(value if isinstance(value, dict) else range(len(value)))
    key = rng.choices(keys, [len(str(value[key])) ** 0.5 + 1 for key in keys])[0]
    if rng.random() < 0.06:
        del value[key]
    elif isinstance(value, list) and rng.random() < 0.06:
        value.append(value[key])
    else:
        value[key] = mutate_json(value[key], rng)
    return value


def send_random_operation(client, game, operation_id, rng):
    """Posts a valid or mutated operation, and asserts that the response is no server error."""
    index, draft = rng.randrange(2), game.draft
    address = {"round": draft["id"], "seat": game.seats[index], "digest": draft["digest"]}
    address["base"] = draft["entries"][index]["current"]["version"]
    typed = [{"zone": "hand", "text": " ".join(rng.choices(WORDS, k=4))}]
    operation = rng.choice([
        game.build_put(index, ("Ah 2h 3h JK", rng.choice(["", "Ks"])), swipes=[["Ah", "2h"]]),
        game.build_put(index, "30-8", handPoints="5", adjustment=5, note="why"),
        game.build_put(index, ("", None)) | {"typed": typed},
        {"kind": "answer-question", "card": "Ah", "copy": 0, "points": 1} | address,
        {"kind": "release-card", "card": "Ks", "owner": game.seats[0]} | address,
        {"kind": rng.choice(OTHER_KINDS), "enabled": True} | address,
        *(action["operation"] for action in list_actions(draft["review"]) if action["operation"]),
    ])  # fmt: skip
    batch = {"client": rng.choice("aab"), "operations": [operation | {"id": operation_id}]}
    body = json.dumps(mutate_json(batch, rng) if rng.random() < 0.7 else batch)
    assert client.post(game.url("operations"), body, "application/json").status_code in (200, 400)
