"""Decodes and validates a JSON export of any version."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.utils.translation import gettext

import rummy
from scorekeeper.errors import ValidationError
from scorekeeper.formatting import translate_message
from scorekeeper.transfer import format as schema
from scorekeeper.transfer import ledger, version1
from scorekeeper.transfer.export_files import ExportFile
from scorekeeper.transfer.validation import find_game_errors, has_duplicates

type GameDecoder = Callable[[bytes], schema.Game]

_GAME_DECODERS: dict[int, GameDecoder] = {
    1: version1.decode_game,
    schema.VERSION: msgspec.json.Decoder(schema.Game).decode,
}
_DECODING_ERRORS = (msgspec.MsgspecError, rummy.RulesError, ValueError, RecursionError)
_MAX_REASON_LENGTH = 300


class _Signature(msgspec.Struct):
    format: str = ""
    version: int = 0


class _Index(schema.Header, kw_only=True):
    games: list[tuple[int, int]]  # the offset and size of each in the file


class _RecipeFields(schema.Record):
    preset: str
    switches: list[str]
    options: dict[str, Any]


@dataclass(frozen=True, slots=True)
class ExportedGame:
    """A validated game. It is read and decoded on demand, while the export's file is open."""

    uid: UUID
    is_deleted: bool
    player_uids: tuple[UUID, ...]
    decode: Callable[[], schema.Game]


@dataclass(frozen=True)
class Export:
    header: schema.Header
    games: list[ExportedGame]
    source: ExportFile


def read_export(content: ExportFile | str | bytes) -> Export:
    """Returns the export in the current version. Raises `ValidationError` if any part of it is invalid."""
    if not isinstance(content, ExportFile):
        content = ExportFile(io.BytesIO(content.encode() if isinstance(content, str) else content))
    try:
        index = _decode_index(content.read_index())
    except _DECODING_ERRORS as error:
        message = gettext("That export can't be read: %(reason)s")
        raise ValidationError(message % {"reason": _describe_error(error)}) from error
    header = schema.Header(**schema.get_field_values(index, schema.Header, version=schema.VERSION))
    decode_game = _GAME_DECODERS[index.version]
    player_uids = {player.uid for player in header.players}
    games = []
    for number, (offset, size) in enumerate(index.games, 1):
        game = _read_game(content.read_part(offset, size), number, decode_game, player_uids)
        seated_uids = tuple(seat.player for seat in game.seats)
        decode = partial(_decode_part, content, offset, size, decode_game)
        games.append(ExportedGame(game.uid, game.deleted_at is not None, seated_uids, decode))
    if len(player_uids) < len(header.players) or has_duplicates(game.uid for game in games):
        raise ValidationError(gettext("That export can't be read: a player or a game is in it twice."))
    ledger.validate_records(header)
    return Export(header, games, content)


def _decode_part(source: ExportFile, offset: int, size: int, decode_game: GameDecoder) -> schema.Game:
    return decode_game(source.read_part(offset, size))


def _decode_index(content: bytes) -> _Index:
    signature = msgspec.json.decode(content, type=_Signature)
    if signature.format != schema.FORMAT or signature.version < 1:
        raise ValidationError(gettext("That JSON file was not exported from this scorekeeper."))
    if signature.version not in _GAME_DECODERS:
        message = gettext("That export is version %(version)d. Upgrade this scorekeeper to read it.")
        raise ValidationError(message % {"version": signature.version})
    _refuse_null_character(content)
    index = msgspec.json.decode(content, type=_Index)
    for house_rules in index.house_rules:
        msgspec.convert(house_rules.choices, _RecipeFields)
        rummy.Recipe(**house_rules.choices)
    return index


def _refuse_null_character(content: bytes) -> None:
    """PostgreSQL cannot store U+0000, and this escape is its only spelling in JSON."""
    if rb"\u0000" in content and rb"\u0000" in content.replace(b"\\\\", b""):
        raise ValidationError(gettext("That export can't be read: it has a null character in its text."))


def _read_game(
    encoded_game: bytes, number: int, decode_game: GameDecoder, player_uids: set[UUID]
) -> schema.Game:
    _refuse_null_character(encoded_game)
    reason: str | None
    try:
        game = decode_game(encoded_game)
        reason = next(find_game_errors(game, player_uids), None)
    except _DECODING_ERRORS as error:
        reason = _describe_error(error)
    if reason:
        message = gettext("Game %(number)d of that export can't be read: %(reason)s")
        raise ValidationError(message % {"number": number, "reason": reason})
    return game


def _describe_error(error: Exception) -> str:
    if isinstance(error, rummy.RulesError):
        text = translate_message(error.message)
    else:
        text = f"{str(error).rstrip('.')}."
    # It can quote a value of any length, and ends with the JSON path.
    half_length = _MAX_REASON_LENGTH // 2
    return text if len(text) <= _MAX_REASON_LENGTH else f"{text[:half_length]}…{text[-half_length:]}"
