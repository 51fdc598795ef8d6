"""The counterpart of `benchmarks.protocol` for release 1.0, whose clients send one card at a time."""

import json

from benchmarks.protocol import build_operation


def decode_state(body):
    """Returns the state in the response to a batch, all of whose taps must have been applied."""
    response = json.loads(body)
    assert not any(response["outcomes"].values()), response["outcomes"]
    return response["state"]


class EntryBuilder:
    def __init__(self, round_id, seat_id):
        self.round_id, self.seat_id = round_id, seat_id
        self.unsent_cards = []

    def add_card(self, zone, card):
        self.unsent_cards.append([str(card), int(zone == "table"), int(zone == "hand")])

    def build_request(self):
        """Returns the path, relative to the game's, and the body that store the entry."""
        cards, self.unsent_cards = self.unsent_cards, []
        tap = build_operation("cards", round=self.round_id, seat=self.seat_id, cards=cards)
        return "taps/", json.dumps({"phone": f"client{self.seat_id}", "taps": [tap]})
