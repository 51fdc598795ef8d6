"""Asks about a field whose numbers look like scores, while its heading or its position suggests no player."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.mapping import FieldRole, Table
from scorekeeper.transfer.score_sheets.proposal.column import Column
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext

# Words of things that people count beside scores, in the languages of the screen.
NOUN_TEXT = """
    aces adjust adjustment amount ante balance bank bid bids blind bonus bonuses books canastas caught card
    cards carried carry cash change check chips coins combined correction cost credit cups deadwood debt
    deck deduction deductions delta discard discards drawn drinks due extra extras fee fine fines forfeit
    forward gain goal handicap held house jackpot joker jokers laid layoff layoffs leftover limit loss
    losses lost meld melded melds minus misc money negative number odds other others overall owe owed owes
    owing paid par pay payment payout penalties penalty pickup pile plus points pool positive prize profit
    purse quota range rating record result results runs score sets side spare standing stakes swing tally
    threshold tricks unmelded value weight winning winnings
    ahead against bottom column counted deadweight dummy earned everyone gross group highest lowest
    melding mistake nobody payoff payouts reached remainder rummies rummy running scored shortfall spent
    surplus tip tips top trailing unplayed widow
    abzug auslage betrag einsatz ergebnis geld gewinn kasse karten minuspunkte pluspunkte pott rest
    strafe strafpunkte topf verlust wert ziel
    cagnotte cartes enjeu gains jetons malus mise montant pénalité pénalités perte prime reste résultat
    solde valeur
    apuesta bonificación bote cartas castigo dinero fichas ganancia multa penalización pérdida premio
    resto resultado saldo valor
    avdrag belopp böter förlust insats kassa kort kvar minuspoäng pengar pluspoäng resultat straff vinst
    värde
"""
NOUNS = frozenset(NOUN_TEXT.split())
NOUN_ENDING = re.compile(r"\w{3}(tions?|ness|ings|ung(en)?|ción)\b")
WORD = re.compile(r"[^\W\d_]+")
SYMBOL = re.compile(r"[_#()/=?:]")
DEALER = re.compile(r"dealer|dealt( by)?|geber|donneur|repartidor|givare")


def check_doubtful_players(table: Table, columns: list[Column], context: ProposalContext) -> None:
    indexes = [index for index, column in enumerate(columns) if column.role == FieldRole.PLAYER]
    players = [columns[index] for index in indexes]
    traits = (
        [_get_heading_style(column.name) for column in players],
        _list_block_numbers(columns, indexes),
    )
    outliers = [_find_outliers(values) for values in traits]
    outliers += [_find_missing(values) for values in _list_player_signs(table, columns, indexes)]
    for position, column in enumerate(players):
        name = column.name.casefold()
        has_noun = not NOUNS.isdisjoint(WORD.findall(name)) or NOUN_ENDING.search(name)
        if not column.is_settled and (has_noun or any(position in found for found in outliers)):
            message = gettext("Is cell %(cell)s a player's name?")
            column.ask_role(context, message, FieldRole.PLAYER, FieldRole.IGNORE)


def _get_heading_style(name: str) -> tuple[bool, bool]:
    """Returns whether the last word is in lower case, and whether `name` has a symbol."""
    return name.rpartition(" ")[2].islower(), bool(SYMBOL.search(name))


def _list_block_numbers(columns: list[Column], indexes: list[int]) -> list[int]:
    """Numbers the runs of players that a field such as "Notes" or "Round" divides."""
    player_roles = (FieldRole.PLAYER, FieldRole.RUNNING_TOTAL)
    is_divider = (bool(c.cells) and not c.qualifier and c.role not in player_roles for c in columns)
    numbers = list(accumulate(map(int, is_divider)))
    return [numbers[index] for index in indexes]


def _list_player_signs(table: Table, columns: list[Column], indexes: list[int]) -> list[list[bool]]:
    """Returns, for each sign of being a player, whether each of `indexes` has it."""
    owner_indexes = {column.owner_index for column in columns}
    total_records = [r for r in table.records if keywords.TOTAL.fullmatch((r.label or r.cells[0]).keyword)]
    signs = [
        [index in owner_indexes for index in indexes],
        [any(record.cells[index].text for record in total_records) for index in indexes],
    ]
    dealers = next((c.cells for c in columns if DEALER.fullmatch(c.field.heading.keyword)), [])
    if len(dealers) >= len(indexes):
        dealer_names = {cell.keyword for cell in dealers}
        signs.append([columns[index].name.casefold() in dealer_names for index in indexes])
    return signs


def _find_outliers(values: Sequence[Hashable]) -> set[int]:
    """Returns the positions that differ from the most common value, if enough players for a game have it."""
    usual, count = Counter(values).most_common(1)[0] if values else (None, 0)
    return {i for i, value in enumerate(values) if value != usual} if count >= limits.MIN_PLAYERS else set()


def _find_missing(signs: Sequence[bool]) -> set[int]:
    """Returns the positions without the sign, if enough players for a game have it."""
    return {i for i, sign in enumerate(signs) if not sign} if sum(signs) >= limits.MIN_PLAYERS else set()
