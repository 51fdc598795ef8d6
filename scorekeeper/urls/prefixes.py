"""The path converters, and the prefixes that use them."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from scorekeeper.models.links import PATTERN

GROUP = "<link:link>/"
GAME = f"{GROUP}games/<id:game_id>/"
ROUND = f"{GAME}rounds/<id:position>/"
PLAYERS = f"{GAME}players/"
SEAT = f"{PLAYERS}<id:seat_id>/"
PLAYER = f"{GROUP}players/<id:player_id>/"


class LinkConverter(StringConverter):
    regex = PATTERN


class IdConverter(IntConverter):
    regex = r"[0-9]{1,9}"


register_converter(LinkConverter, "link")
register_converter(IdConverter, "id")
