"""The rules of one game. Each option is declared here once; forms and the rules page are derived from it."""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from rummy.cards import DECK, JOKER, Card
from rummy.errors import RulesError
from rummy.messages import Message, gettext_lazy, ngettext_lazy
from rummy.messages import gettext_noop as _
from rummy.rules.options import Option, declare_choice, declare_currency, declare_flag, declare_number
from rummy.rules.presets import PRESETS, SWITCHES, RulesTitle

MIN_PLAYERS, MAX_PLAYERS = 2, 8
DEAL, MELDS, VALUES, JOKERS = _("The deal"), _("Melds"), _("Card values"), _("Jokers")
FINISH, TEAMS, WINNING, STAKES = _("End of a round"), _("Teams"), _("Winning"), _("Stakes")
_BY_PLAYERS = {"decks_by_players": "decks", "hand_size_by_players": "hand_size"}
_CARD_VALUE_OPTIONS = (
    *("aces", "ace_low_value", "ace_set_value", "card_values", "queen_of_spades_value"),
    *("joker_value", "joker_scores_as_card"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    preset_name: str = "standard"
    # The values of `decks` and `hand_size` when those are None, for two to eight players.
    decks_by_players: tuple[int, ...] = (1, 1, 1, 2, 2, 2, 2)
    hand_size_by_players: tuple[int, ...] = (13, 7, 7, 7, 7, 7, 7)

    # fmt: off
    decks: int | None = declare_choice(
        None, DEAL, _("Decks"), _("A big table needs a second deck."),
        choices={1: _("One"), 2: _("Two")}, blank=_("By number of players"))
    hand_size: int | None = declare_number(
        None, DEAL, _("Cards dealt"), _("How many cards each player starts with."),
        bounds=(1, 52), blank=_("By number of players"))
    aces: str = declare_choice(
        "either", MELDS, _("Aces in runs"), _("Where an ace may stand in a run."),
        choices={"low": _("Low only (A-2-3)"), "high": _("High only (Q-K-A)"), "either": _("Low or high"),
                 "wrap": _("Round the corner (K-A-2 too)")})
    set_suits_differ: bool = declare_flag(
        True, MELDS, _("No suit twice in a set"), _("Then a set has four cards at most."))
    layoff_needs_meld: bool = declare_flag(
        False, MELDS, _("Meld before laying off"), _("Only a player who has opened a meld may lay off."))
    card_values: str = declare_choice(
        "face", VALUES, _("Number cards"), _("Jacks, queens and kings always count 10."),
        choices={"face": _("Count their number"), "simple": _("2 to 9 count 5")})
    ace_low_value: int = declare_number(
        1, VALUES, _("Ace that starts a run"), _("As in A-2-3. Choose 15 if aces are always 15."),
        bounds=(0, 100))
    ace_set_value: int = declare_number(
        15, VALUES, _("Ace in a set"), _("What each ace counts in a set of aces."), bounds=(0, 100))
    queen_of_spades_value: int = declare_number(
        10, VALUES, _("Queen of spades"), _("Melded or in hand. Some tables play 40."), bounds=(0, 100))
    jokers: int = declare_number(
        0, JOKERS, _("Jokers in the pack"), _("A joker stands for any one card."), bounds=(0, 4))
    jokers_per_meld: int = declare_number(
        1, JOKERS, _("Jokers in one meld"), _("The most that a meld may hold, lay-offs included."),
        bounds=(1, 4))
    joker_value: int = declare_number(
        15, JOKERS, _("Value of a joker"), _("Melded or in hand."), bounds=(0, 100))
    joker_scores_as_card: bool = declare_flag(
        False, JOKERS, _("A melded joker counts as its card"), _("In hand it keeps the joker's own value."))
    going_out_bonus: int = declare_number(
        0, FINISH, _("Bonus for going out"), _("For the player who empties their hand."), bounds=(0, 1000))
    hand_multiplier: int = declare_number(
        1, FINISH, _("Multiply the others' hands by"), _("Only when somebody went out."), bounds=(1, 10))
    all_at_once_doubles: bool = declare_flag(
        False, FINISH, _("All at once doubles"),
        _("Going out in one turn, with nothing melded before, doubles the melded points."))
    round_winner_bonus: int = declare_number(
        0, FINISH, _("Bonus for winning a round"), _("Added after the round is counted."), bounds=(0, 1000))
    round_winner: str = declare_choice(
        "best-score", FINISH, _("A round is won by"), _("Who gets the bonus for winning a round."),
        choices={"best-score": _("The best score"), "went-out": _("Going out")})
    stock_out_counts_hands: bool = declare_flag(
        True, FINISH, _("Hands count when nobody goes out"), _("When the stock runs out and ends the round."))
    teams: int = declare_choice(
        0, TEAMS, _("Teams"), _("Partners sit across from each other and share one score."),
        choices={0: _("No teams"), 2: _("Two teams"), 3: _("Three teams"), 4: _("Four teams")})
    partner_hand_counts: bool = declare_flag(
        True, TEAMS, _("A partner's hand counts"), _("Otherwise going out forgives the partner's hand."))
    target: int | None = declare_number(
        500, WINNING, _("Play to"), _("Often 250, 500 or 1000."), bounds=(1, 100_000), blank=_("No end"))
    deals: int | None = declare_number(
        None, WINNING, _("Number of rounds"), _("A fixed number of rounds in place of a target."),
        bounds=(1, 100), blank=_("Play to the target"))
    several_reach_target: str = declare_choice(
        "highest", WINNING, _("If several reach the target"),
        _("Who wins when they get there in the same round."),
        choices={"highest": _("The highest total wins"), "went-out": _("The one who went out wins")})
    ties: str = declare_choice(
        "play-on", WINNING, _("A tie at the end"), _("When the leaders finish level."),
        choices={"play-on": _("Play on until one leads"), "shared": _("They share the win")})
    stake: int = declare_number(
        0, STAKES, _("Hundredths per point"), _("The stake: 1 is a penny or a cent a point."),
        bounds=(0, 10_000))
    currency: str | None = declare_currency(
        STAKES, _("Currency"), _("Amounts in different currencies are never added."), blank=_("No currency"))
    settlement: str = declare_choice(
        "shortfall", STAKES, _("Losers pay for"),
        _("A fixed number of rounds always settles by points behind."),
        choices={"shortfall": _("Each point below the target"),
                 "difference": _("Each point behind the winner")})
    # fmt: on

    def __post_init__(self) -> None:
        _check_preset(self.preset_name)
        for option in OPTIONS:
            option.validate_value(getattr(self, option.name))
        for name, option_name in _BY_PLAYERS.items():
            values = getattr(self, name)
            if not isinstance(values, list | tuple) or len(values) != MAX_PLAYERS - 1 or None in values:
                raise RulesError(
                    gettext_lazy(
                        "%(name)s must give a number for each table of two to eight players.", name=name
                    )
                )
            for value in values:
                _OPTIONS_BY_NAME[option_name].validate_value(value)
            object.__setattr__(self, name, tuple(values))

    @classmethod
    def preset(cls, name: str = "standard", /, **options: Any) -> Rules:
        _check_preset(name)
        return cls(preset_name=name).replace(**{**PRESETS[name].options, **options})

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Rules:
        """The inverse of `to_dict`. An omitted option takes the preset's value."""
        if not isinstance(stored, Mapping) or not all(isinstance(name, str) for name in stored):
            raise RulesError(gettext_lazy("Rules must be given as options by name."))
        options = dict(stored)
        return cls.preset(options.pop("preset", "standard"), **options)

    def to_dict(self) -> dict[str, Any]:
        """Every value as JSON types, so that stored rules do not depend on the preset's definition."""
        options = {option.name: getattr(self, option.name) for option in OPTIONS}
        if self.currency is None:
            del options["currency"]  # no preset has one, and stored rules without the key stay equal
        by_players = {name: list(getattr(self, name)) for name in _BY_PLAYERS}
        return {"preset": self.preset_name, **options, **by_players}

    def replace(self, /, **options: Any) -> Self:
        for name in options:
            if name not in _OPTIONS_BY_NAME and name not in _BY_PLAYERS:
                raise RulesError(gettext_lazy("There is no option called “%(name)s”.", name=name))
        return dataclasses.replace(self, **options)

    def check(self, players: int) -> None:
        """Raises RulesError unless this number of players can play by these rules."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise RulesError(
                gettext_lazy("Rummy 500 needs 2 to 8 players, not %(players)s.", players=players)
            )
        self.check_teams(players)
        if self.teams == players:
            raise RulesError(
                gettext_lazy(
                    "%(teams)s teams need at least %(players)s players.",
                    teams=self.teams,
                    players=2 * self.teams,
                )
            )
        hand_size, pack_size = (
            self.get_hand_size(players),
            len(DECK) * self.count_decks(players) + self.jokers,
        )
        if players * hand_size >= pack_size:
            raise RulesError(
                gettext_lazy(
                    "Dealing %(hand_size)s cards to %(players)s players and turning one up takes "
                    "%(card_count)s cards, but the pack holds %(pack_size)s.",
                    hand_size=hand_size,
                    players=players,
                    card_count=players * hand_size + 1,
                    pack_size=pack_size,
                )
            )

    def check_teams(self, players: int) -> None:
        if self.teams and players % self.teams:
            raise RulesError(
                ngettext_lazy(
                    "%(count)s player cannot form %(teams)s equal teams.",
                    "%(count)s players cannot form %(teams)s equal teams.",
                    players,
                    teams=self.teams,
                )
            )

    def count_copies(self, card: Card, players: int) -> int:
        """The number of copies of `card` in the pack."""
        return self.jokers if card.is_joker else self.count_decks(players)

    def build_pack(self, players: int) -> Counter[Card]:
        return Counter({card: self.count_copies(card, players) for card in (*DECK, JOKER)})

    def count_decks(self, players: int) -> int:
        return self.decks or _select_by_player_count(self.decks_by_players, players)

    def get_hand_size(self, players: int) -> int:
        return self.hand_size or _select_by_player_count(self.hand_size_by_players, players)

    def count_sides(self, players: int) -> int:
        return self.teams or players

    def get_side(self, seat: int) -> int:
        return seat % self.teams if self.teams else seat

    @property
    def has_target(self) -> bool:
        """False for a fixed number of rounds, and for a game with no end."""
        return self.deals is None and self.target is not None

    @property
    def needs_separate_points(self) -> bool:
        """Whether a player who is entered by points must give table and hand points separately."""
        return bool(self.going_out_bonus or self.hand_multiplier != 1 or self.all_at_once_doubles)

    @property
    def depends_on_going_out(self) -> bool:
        """Whether who went out can change a score or the winner."""
        return bool(
            self.needs_separate_points
            or not self.stock_out_counts_hands
            or (self.teams and not self.partner_hand_counts)
            or (self.round_winner_bonus and self.round_winner == "went-out")
            or (self.has_target and self.several_reach_target == "went-out")
        )

    def has_same_card_values(self, other: Rules) -> bool:
        """Whether answers given under these rules still mean the same under `other`."""
        return all(getattr(self, name) == getattr(other, name) for name in _CARD_VALUE_OPTIONS)

    def summarize(self, players: int) -> RulesTitle:
        """The preset and switches that these rules amount to. Length and stake are not house rules."""
        base_rules = Rules.preset(
            self.preset_name, target=self.target, deals=self.deals, stake=self.stake, currency=self.currency
        )
        switches = tuple(name for name, switch in SWITCHES.items() if switch.is_on(self, players))
        for name in switches:
            base_rules = SWITCHES[name].apply(base_rules, players)
        has_house_rules = base_rules._resolve_options(players) != self._resolve_options(players)
        return RulesTitle(self.preset_name, switches, has_house_rules)

    def describe(self, players: int) -> Message:
        """A short title such as "Standard + Jokers"."""
        return self.summarize(players).message

    def title(self, players: int) -> str:
        return str(self.describe(players))

    def _resolve_options(self, players: int) -> dict[str, object]:
        options = {option.name: getattr(self, option.name) for option in OPTIONS}
        return options | {"decks": self.count_decks(players), "hand_size": self.get_hand_size(players)}


def _check_preset(name: object) -> None:
    if not isinstance(name, str) or name not in PRESETS:
        raise RulesError(
            gettext_lazy(
                "There is no preset called “%(name)s”. Choose from %(choices)s.",
                name=str(name),
                choices=", ".join(PRESETS),
            )
        )


def _select_by_player_count(by_players: tuple[int, ...], players: int) -> int:
    return by_players[min(max(players, MIN_PLAYERS), MAX_PLAYERS) - MIN_PLAYERS]


OPTIONS = tuple(Option(field.name, **field.metadata) for field in dataclasses.fields(Rules) if field.metadata)
_OPTIONS_BY_NAME = {option.name: option for option in OPTIONS}
