"""Asks for the hands that a change of rules makes count, and that were never entered. Nothing here writes."""

import re
from dataclasses import replace

from django.utils.translation import gettext

import rummy
from scorekeeper.errors import ValidationError
from scorekeeper.formatting import format_card, get_notation_language, translate_message
from scorekeeper.models import Entry, Round
from scorekeeper.models.names import normalize_whitespace
from scorekeeper.models.notation import evaluate_sum
from scorekeeper.selectors.drafts import Draft
from scorekeeper.services import rescoring_questions as questions

# Players type a hand's points as 15, −15 or 10+5.
HAND_POINTS = re.compile(r"[-−–]?([0-9]{1,5}(?:\+[0-9]{1,5})*)")


def list_hand_questions(draft: Draft, saved: Draft) -> list[questions.MissingHand]:
    """`draft` is a copy of `saved` with new rules and no open question."""
    return [
        questions.MissingHand(
            draft.round, questions.build_question_key(draft.round, entry.seat_id, "hand"), entry
        )
        for entry in _list_hands_to_ask(draft, saved)
    ]


def fill_missing_hands(
    *, draft: Draft, hand_questions: list[questions.MissingHand], answers: questions.Answers
) -> bool:
    """Enters the answers to `hand_questions` in `draft`.

    Returns False, and may leave `draft` partly filled, if a hand is not remembered.
    Raises `UnansweredQuestionsError` while a hand has no valid answer.
    """
    for question in hand_questions:
        if answering_key := _find_unknown_answer(question, answers):
            answers.accept_keys(answering_key)
            return False
    scores = draft.review().reading.players
    unanswered = []
    for question in hand_questions:
        entry, text = question.entry, answers.submitted.get(question.text_key, "")
        answer = answers.submitted.get(question.key)
        if answer == questions.HAND_INCLUDED and entry.is_plain_number:
            answers.accept_keys(question.key)
        elif text or answer == questions.HAND_TYPED:
            try:
                _enter_hand(draft, entry, text, scores[draft.entries.index(entry)].melded)
            except ValidationError as error:
                unanswered.append(replace(question, text=text, error=str(error)))
            else:
                answers.accept_keys(question.text_key)
        else:
            unanswered.append(question)
    if unanswered:
        raise questions.UnansweredQuestionsError(*unanswered)
    return True


def _find_unknown_answer(question: questions.MissingHand, answers: questions.Answers) -> str | None:
    """Returns the key of the answer that says that this hand is not remembered, if there is one."""
    submitted = answers.submitted
    has_own_answer = submitted.get(question.key) or submitted.get(question.text_key)
    key = question.key if has_own_answer else questions.REMAINING_HANDS_KEY
    return key if submitted.get(key) == questions.HAND_UNKNOWN else None


def _list_hands_to_ask(draft: Draft, saved: Draft) -> list[Entry]:
    """A plain number was typed without the hand if the earlier rules ignored that hand."""
    earlier = saved
    if saved.round.mark == Round.Mark.OLD_RULES and not saved.review().problems:
        # It is legal, so it was marked for a hand that nobody remembered: its points still ignore that hand.
        lenient_rules = saved.rules.replace(partner_hand_counts=False, stock_out_counts_hands=False)
        earlier = Draft(saved.round, lenient_rules, saved.entries)
    missing = draft.list_missing_hands()
    return [
        entry
        for entry in draft.entries
        if entry in missing
        or (entry.is_plain_number and _is_hand_ignored(earlier, entry) and not _is_hand_ignored(draft, entry))
    ]


def _is_hand_ignored(draft: Draft, entry: Entry) -> bool:
    return draft.is_hand_forgiven(entry) or not (draft.gone_out or draft.rules.stock_out_counts_hands)


def _enter_hand(draft: Draft, entry: Entry, text: str, melded_points: int) -> None:
    """Sets the hand of `entry` from `text`, which is cards or points. Raises `ValidationError`."""
    text = normalize_whitespace(text)
    if match := HAND_POINTS.fullmatch(text.replace(" + ", "+")):
        _enter_hand_points(draft, entry, evaluate_sum(match[1]) or 0, melded_points)
        return
    cards = _parse_hand(draft, text)
    pack = draft.rules.build_pack(len(draft.entries))
    pack.subtract(cards)
    for other in draft.library_entries:
        if isinstance(other, rummy.Entry):
            pack.subtract((*other.table, *other.hand))
    if surplus := [format_card(card) for card in dict.fromkeys(cards) if pack[card] < 0]:
        message = gettext("The pack has no free copy of %(cards)s in this round.")
        raise ValidationError(message % {"cards": " ".join(surplus)})
    if entry.by_points:
        hand_points = sum(rummy.get_hand_value(draft.rules, card) for card in cards)
        _enter_hand_points(draft, entry, hand_points, melded_points)
    else:
        entry.hand = " ".join(map(str, cards))


def _parse_hand(draft: Draft, text: str) -> tuple[rummy.Card, ...]:
    decks = draft.rules.count_decks(len(draft.entries))
    try:
        cards = rummy.parse_cards(text, decks=decks, language=get_notation_language())
    except rummy.NotationError as error:
        raise ValidationError(translate_message(error.message)) from error
    if not cards:
        raise ValidationError(gettext("Type the cards, or what they add up to."))
    return cards


def _enter_hand_points(draft: Draft, entry: Entry, hand_points: int, melded_points: int) -> None:
    maximum = rummy.compute_score_limits(draft.rules, len(draft.entries)).max_hand
    if hand_points > maximum:
        raise ValidationError(
            gettext("With this pack, no hand counts more than %(points)d.") % {"points": maximum}
        )
    if not entry.by_points:
        if not hand_points:
            entry.floating = True
            return
        # An entry is all cards or all points.
        entry.by_points, entry.points = True, str(melded_points)
        draft.round.answers = [answer for answer in draft.round.answers if answer[0] != entry.seat_id]
    entry.points_apart, entry.hand_points = True, str(hand_points)
