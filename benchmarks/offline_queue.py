"""The requests that deliver the rounds that a client queued with no signal."""

import json
from uuid import uuid4

from benchmarks import protocol
from rummy import Rules
from rummy.simulation import simulate_round


def build_submission(seat_ids, cursor, rng):
    simulated = simulate_round(Rules(), len(seat_ids), rng)
    entries = []
    for seat_id, entry in zip(seat_ids, simulated.entries, strict=True):
        content = {"table": list(map(str, entry.table)), "hand": list(map(str, entry.hand)), "done": True}
        content |= {"wentOut": entry.is_out, "floating": not entry.hand and not entry.is_out}
        entries.append({"seat": seat_id, "content": content})
    answers = [
        (seat_ids[answer.seat], str(answer.card), answer.copy, answer.points) for answer in simulated.answers
    ]
    return {"id": uuid4().hex, "client": "host", "entries": entries, "answers": answers, "cursor": cursor}


def deliver_queue(client, round_count, rng):
    """Submits `round_count` rounds by cards, in order, as one client's queue."""
    path = f"{client.group.game_path}offline/"
    draft = client.send_operation("Take a seat", protocol.build_operation("claim-seat", seat=None))
    cursor = {"firstRound": draft["id"], "matched": []}
    for _ in range(round_count):
        client.get_page("Get the data for offline play", path)
        body = json.dumps(build_submission(client.group.seat_ids, cursor, rng))
        text = client.send_request(
            "Deliver a queued round", "POST", f"{path}round/", body, protocol.JSON_HEADERS
        )
        outcome = json.loads(text)["outcome"]
        assert outcome["kind"] == "saved", outcome
        cursor["matched"].append(outcome["position"])
