"""The game's page. Its scripts hold no text, so they get theirs from here."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

import rummy
from rummy.cards import SUIT_NAMES
from scorekeeper import limits
from scorekeeper.formatting import translate_message
from scorekeeper.models import Game, Seat
from scorekeeper.presenters.scoreboard import ScoreboardView


@dataclass(frozen=True)
class CardKey:
    card: rummy.Card
    name: str


@dataclass(frozen=True)
class PlayPage:
    url: str
    storage_key: str  # identifies the game in the client's storage; empty if nothing is stored
    state: str  # JSON
    texts: str  # JSON
    limits: str  # JSON
    deck: list[CardKey]
    suits: list[CardKey]  # each suit's ace, with the name of the suit
    seat_choices: list[Seat]  # for a guest's first visit


def get_storage_key(game: Game) -> str:
    return f"{game.pk}-{game.uid.hex[:8]}"


def build_play_page(scoreboard: ScoreboardView, state: str, *, asks_for_seat: bool) -> PlayPage:
    return build_pad_page(
        url=scoreboard.url,
        state=state,
        storage_key=get_storage_key(scoreboard.game),
        seat_choices=scoreboard.seats if asks_for_seat else [],
    )


def build_pad_page(*, url: str, state: str, storage_key: str, seat_choices: list[Seat]) -> PlayPage:
    client_limits = {
        "maxPoints": limits.MAX_POINTS,
        "maxShortTextLength": limits.MAX_SHORT_TEXT_LENGTH,
        "maxTypedLength": limits.MAX_TYPED_LENGTH,
        "maxTypedTexts": limits.MAX_TYPED_TEXTS,
        "maxBatchSize": limits.MAX_OPERATIONS_PER_REQUEST,
    }
    texts = _get_connection_texts() | _get_pad_texts() | _get_question_texts() | _get_rejection_texts()
    return PlayPage(
        url=url,
        storage_key=storage_key,
        state=state,
        texts=_encode_json(texts),
        limits=_encode_json(client_limits),
        deck=[CardKey(card, translate_message(card.message)) for card in rummy.DECK],
        suits=[
            CardKey(card, translate_message(SUIT_NAMES[card.suit])) for card in rummy.DECK if card.rank == 1
        ],
        seat_choices=seat_choices,
    )


def encode_connection_texts() -> str:
    return _encode_json(_get_connection_texts())


def _encode_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _get_connection_texts() -> dict[str, str]:
    return {
        "offline": _("No signal."),
        "outage": _("The server can't save just now."),
        "serverError": _("The server ran into a problem."),
        "cookiesBlocked": _("Cookies must be allowed."),
        "linkReplaced": _("This link no longer works. Ask for a new one."),
    }


def _get_pad_texts() -> dict[str, str]:
    return {
        "stored": _("Taps are kept on this phone."),
        "notStored": _("Keep this page open, or taps will be lost."),
        "round": _("Round {number}"),
        "padTitle": _("Round {number}: {name}"),
        "correcting": _("Editing round {number}"),
        "finishCorrection": _("Finish editing round {number}"),
        "scoreRound": _("Score round {number}"),
        "progress": _("{count} of {total} entered"),
        "table": _("Table"),
        "hand": _("Hand"),
        "tableQuestion": _("What was melded?"),
        "handQuestion": _("What is left in hand?"),
        "next": _("Next"),
        "save": _("Save round"),
        "saveBlocked": _("Save round · {count} to settle"),
        "byCards": _("Enter the cards"),
        "byPoints": _("Just the points"),
        "tableCards": _("Melded: {cards}"),
        "handCards": _("Left in hand: {cards}"),
        "typedCards": _("Typed: {cards}"),
        "scoredLater": _("Scored when the signal is back."),
        "checkedLater": _("The round will be checked when the signal is back"),
        "savedLater": _("The round will be saved when the signal is back"),
        "waitingFor": _("Waiting for {names}"),
        "enterFor": _("Enter for {name}"),
        "tableCount": _("{count} melded"),
        "handCount": _("{count} in hand"),
        "heldBy": _("{name} has it"),
        "netPoints": _("{name}'s points this round"),
        "tablePoints": _("{name}'s melded points"),
        "handPoints": _("{name}'s points left in hand"),
        "typeTable": _("{name}'s melded cards"),
        "typeHand": _("{name}'s cards left in hand"),
        "adjust": _("Adjust {name}'s score"),
        "undone": _("Took back the last step for {name}."),
    }


def _get_question_texts() -> dict[str, str]:
    return {
        "cancel": _("Leave it"),
        "cardTaken": _("The {card} is with {names}"),
        "moveCard": _("Move it from {from} to {to}"),
        "entering": _("{name} is entering on another phone"),
        "entered": _("{name} was entered on another phone"),
        "takeOver": _("Take over"),
        "disputed": _("Another phone has a different entry for {name}. Finish, then choose one."),
        "handMissing": _("Enter what is left in hand, or tap Went out."),
        "pointsMissing": _("Type the points first. 0 is a score too."),
        "ambiguousSum": _("The sum ends in a minus. Add a number, or delete it."),
        "unread": _("Couldn't read “{text}”. Give each card its rank and suit."),
        "ambiguous": _("What do you mean by “{text}”?"),
        "surplus": _("The pack has no more of: {cards}."),
        "tooLong": _("That is too long. Type {count} letters at most."),
        "chooseSeat": _("Which player are you?"),
        "noSeat": _("I enter for everyone"),
        "seatOccupied": _("Another phone is seated as {name}"),
        "takeSeat": _("Move {name} to this phone"),
        "otherSeat": _("Choose another player"),
        "seatLost": _("Another phone is now seated as {name}."),
        "correctionClosed": _("That edit is no longer open. The round is as the sheet shows it."),
        "queueUpgraded": _("Taps from before the update were found and sent. Check their round."),
        "earlierSent": _("Taps for an earlier game have only now arrived, and need a look."),
        "earlierQueued": _("This phone has unsent rounds. Open the game where they began to send them."),
        "earlierStranded": _("This phone has taps for another game, whose link no longer works."),
    }


def _get_rejection_texts() -> dict[str, str]:
    """One for each `operations.RejectionReason`."""
    return {
        "invalid": _("That couldn't be read. Reload the page and try again."),
        "outdated": _("Someone changed that a moment ago. Look again."),
        "unknown-round": _("That round isn't part of this game."),
        "unknown-seat": _("That player has left this round, so this phone's taps for them were not used."),
        "round-closed": _("Someone else settled that round first."),
        "round-deleted": _(
            "That round has been deleted. These taps are offered again if it is brought back."
        ),
        "round-waiting": _("An earlier round was reopened. This one is kept, and comes after it."),
        "game-over": _("The game ended before this round was saved. Its entries are kept."),
        "seat-occupied": _("Another phone took that seat first."),
        "points-out-of-range": _("A score can't be further from 0 than %(limit)d.")
        % {"limit": limits.MAX_POINTS},
        "too-many-rounds": _("A game can have %(limit)d rounds. End this one and start another.")
        % {"limit": limits.MAX_ROUNDS},
    }
