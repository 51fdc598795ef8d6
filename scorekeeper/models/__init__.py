from scorekeeper.models.activity import Activity
from scorekeeper.models.entry import AlternativeEntry, Entry
from scorekeeper.models.game import Game, Seat
from scorekeeper.models.group import Group, HouseRules, ImportBatch, Player
from scorekeeper.models.pairing import Pairing
from scorekeeper.models.payment import Payment
from scorekeeper.models.receipt import Receipt
from scorekeeper.models.round import Round
from scorekeeper.models.season import Season
from scorekeeper.models.summary import Summary

# Also the list of tables in a backup.
__all__ = [
    "Activity",
    "AlternativeEntry",
    "Entry",
    "Game",
    "Group",
    "HouseRules",
    "ImportBatch",
    "Pairing",
    "Payment",
    "Player",
    "Receipt",
    "Round",
    "Season",
    "Seat",
    "Summary",
]
