"""Drives games through the same operations that clients send."""

import json
import re
from html import unescape
from itertools import count

import msgspec
from django.urls import reverse

import rummy
from scorekeeper.live.snapshots import get_snapshot
from scorekeeper.models import Game, Round
from scorekeeper.operations import Operation
from scorekeeper.presenters.activities import describe_activity
from scorekeeper.selectors.activities import get_last_activity
from scorekeeper.selectors.score_sheet import load_score_sheet
from scorekeeper.services.games import start_game
from scorekeeper.services.operations import apply_operations

APPLIED = {"kind": "applied"}

_operation_ids = count()


def build_content(entry, **fields):
    """A finished entry, from points, from (table, hand), or from fields.

    An empty hand goes out, and None is not entered.
    """
    if isinstance(entry, tuple):
        table, hand = entry
        content = {"table": table.split(), "hand": (hand or "").split(), "wentOut": hand == ""}
    elif isinstance(entry, dict):
        content = entry
    else:
        content = {"byPoints": True, "points": str(entry)}
    return content | {"done": True} | fields


def list_actions(html):
    """The `Action` of each button in `html`, with the button's markup as "text"."""
    buttons = re.findall(r'<button[^>]*data-action="(.*?)"\s*>(.*?)</button>', html, flags=re.DOTALL)
    return [json.loads(unescape(action)) | {"text": unescape(text)} for action, text in buttons]


class GameDriver:
    """`GameDriver("Ann", "Ben", jokers=2).play(("4h 5h 6h", ""), -15)` saves one round of a new game."""

    def __init__(self, *names, group=None, preset="standard", game=None, **options):
        rules = rummy.Rules.preset(preset, **options)
        self.id = (game or start_game(group=group, names=names or ("Ann", "Ben"), rules=rules)).pk

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def group(self):
        return self.game.group

    @property
    def sheet(self):
        return load_score_sheet(self.game)

    @property
    def totals(self):
        return [side.total for side in self.sheet.sides]

    @property
    def last_activity(self):
        return get_last_activity(self.game)

    @property
    def last_activity_text(self):
        return describe_activity(self.last_activity)

    @property
    def state(self):
        """As for a client that shows the correction of the latest round that has one."""
        corrections = Round.objects.correcting().filter(game=self.id).order_by("position")
        correction_id = corrections.values_list("pk", flat=True).last()
        return json.loads(get_snapshot(self.id, correction_id=correction_id).play)

    @property
    def draft(self):
        """The round being corrected, or else the open one, as clients see it."""
        return self.state["drafts"][-1]

    @property
    def seats(self):
        return [entry["seat"] for entry in self.draft["entries"]]

    @property
    def contents(self):
        return [entry["current"]["content"] for entry in self.draft["entries"]]

    @property
    def review_text(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.draft["review"])).split())

    def url(self, name="game", *args, link=None):
        return reverse(name, args=[link or self.group.link, self.id, *args])

    def group_url(self, name, *args):
        return reverse(name, args=[self.group.link, *args])

    def send(self, *operations, client="host"):
        """Returns each operation's outcome. Operations without a round are for `draft`."""
        drafts = self.state["drafts"]
        defaults = {"round": drafts[-1]["id"]} if drafts else {}
        sent = [
            defaults | fields | {"id": fields.get("id") or f"t{next(_operation_ids)}"}
            for fields in operations
        ]
        result = apply_operations(
            game_id=self.id, client_id=client, batch=msgspec.convert(sent, list[Operation])
        )
        return [msgspec.to_builtins(result.outcomes[operation["id"]]) for operation in sent]

    def build_put(self, index, entry, **fields):
        """An operation that replaces the current entry of the player at `index`, clockwise."""
        draft = self.draft
        state = draft["entries"][index]
        address = {"round": draft["id"], "seat": state["seat"], "base": state["current"]["version"]}
        points_apart = {"pointsApart": draft["pointsApart"]}
        return {"kind": "put-entry", **address, "content": build_content(entry, **points_apart | fields)}

    def put(self, index, entry, *, client="host", **fields):
        assert self.send(self.build_put(index, entry, **fields), client=client) == [APPLIED]
        return self

    def enter(self, *entries):
        """One entry for each player, clockwise: as for `build_content`."""
        assert len(entries) == len(self.seats)
        for index, entry in enumerate(entries):
            self.put(index, entry)
        return self

    def save(self):
        """Presses Save round, having seen any warnings, and returns the outcome."""
        return self.send({"kind": "save-round", "digest": self.draft["digest"]})[0]

    def play(self, *entries):
        assert self.enter(*entries).save() == APPLIED, self.review_text
        return self

    def press(self, label, answer=None, *, client="host"):
        """Presses the first button that contains `label`, in the review or above the scoreboard."""
        state = self.state
        html = state["alerts"] + "".join(draft["review"] for draft in state["drafts"])
        action = next(action for action in list_actions(html) if label in action["text"])
        if answer:
            action = next(choice for choice in action["answers"] if choice["label"] == answer)
        return self.send(action["operation"], client=client)[0]
