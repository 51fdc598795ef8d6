"""Follows a sheet's names to the players who hold their scores, after a rename or a merge in the group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.formatting import isolate_text
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets.identity import (
    MIN_OVERLAP_ROUNDS,
    IdentifiedGame,
    ScoresByPlayer,
    StoredGame,
    compute_content_uid,
    get_scores,
    has_same_day,
)

type KeyPairs = dict[str, str]  # a stored player's name key, by the sheet's


def find_renames(games: Sequence[IdentifiedGame], stored_games: Sequence[StoredGame]) -> dict[str, str]:
    """Returns, by the key of a name in the sheet, the other name that its player has now.

    Raises `ValidationError` if the sheet has a stored game under another name than it was imported with.
    """
    holders: dict[str, dict[str, str]] = {}
    unexplained: list[tuple[IdentifiedGame, StoredGame, KeyPairs]] = []
    for identified, stored, pairs in _iterate_versions(games, stored_games):
        # A game's uid is derived from the names that it was imported with.
        original_scores = {key: stored.scores[stored_key] for key, stored_key in pairs.items()}
        if stored.uid in (identified.uid, compute_content_uid(original_scores)):
            for key, stored_key in pairs.items():
                holders.setdefault(key, {})[stored_key] = stored.names[stored_key]
        elif _is_same_game(identified, stored, pairs):
            unexplained.append((identified, stored, pairs))
    for identified, stored, pairs in unexplained:
        for name in identified.game.names:
            key = get_name_key(name)
            if pairs[key] != key and pairs[key] not in holders.get(key, ()):
                raise _build_changed_name_error(name, stored.names[pairs[key]])
    return {key: [*names.values()][-1] for key, names in holders.items() if key not in names}


def apply_renames(identified: IdentifiedGame, renames: dict[str, str]) -> IdentifiedGame:
    """Keeps the uid. A game that has both the old and the new name has two people, so it keeps its names."""
    names = tuple(renames.get(get_name_key(name), name) for name in identified.game.names)
    if len(set(map(get_name_key, names))) < len(names):
        return identified
    return replace(identified, game=replace(identified.game, names=names))


def _iterate_versions(
    games: Sequence[IdentifiedGame], stored_games: Sequence[StoredGame]
) -> Iterator[tuple[IdentifiedGame, StoredGame, KeyPairs]]:
    """Yields each stored game that has a game's uid, or whose scores begin alike under any names."""
    by_uid = {stored.uid: stored for stored in stored_games}
    sheet_uids = {identified.uid for identified in games}
    by_first_round: dict[tuple[int, ...], list[StoredGame]] = {}
    for stored in stored_games:
        if stored.uid not in sheet_uids:
            by_first_round.setdefault(_sort_first_round(stored.scores), []).append(stored)
    for identified in games:
        scores = get_scores(identified.game)
        if same_game := by_uid.get(identified.uid):
            yield identified, same_game, _pair_corrected_columns(scores, same_game.scores)
            continue
        for stored in by_first_round.get(_sort_first_round(scores), []):
            if len(pairs := _pair_columns(scores, stored.scores)) == len(scores):
                yield identified, stored, pairs


def _sort_first_round(scores: ScoresByPlayer) -> tuple[int, ...]:
    return tuple(sorted(column[0] for column in scores.values()))


def _pair_columns(scores: ScoresByPlayer, stored_scores: ScoresByPlayer) -> KeyPairs:
    """Pairs the columns whose common rounds are equal. Among several, only an equal name decides."""
    pairs: KeyPairs = {}
    for key in sorted(scores, key=lambda key: key not in stored_scores):
        column = scores[key]
        candidates = [
            stored_key
            for stored_key, stored_column in stored_scores.items()
            if stored_column[: len(column)] == column[: len(stored_column)]
            and stored_key not in pairs.values()
        ]
        if key in candidates or len(candidates) == 1:
            pairs[key] = key if key in candidates else candidates[0]
    return pairs


def _pair_corrected_columns(scores: ScoresByPlayer, stored_scores: ScoresByPlayer) -> KeyPairs:
    """Also pairs columns that were corrected since the import: by name, and the last one by elimination."""
    pairs = _pair_columns(scores, stored_scores)
    pairs |= {key: key for key in stored_scores.keys() - pairs.values() if key in scores and key not in pairs}
    keys, stored_keys = scores.keys() - pairs.keys(), stored_scores.keys() - pairs.values()
    if len(keys) == len(stored_keys) == 1:
        pairs[keys.pop()] = stored_keys.pop()
    return pairs


def _is_same_game(identified: IdentifiedGame, stored: StoredGame, pairs: KeyPairs) -> bool:
    """Whether the games share too much for chance: several rounds, any date, and a player unless renamed."""
    round_count = min(len(identified.game.rounds), *map(len, stored.scores.values()))
    has_same_player = any(key == stored_key for key, stored_key in pairs.items())
    is_same_day = has_same_day(identified.game, stored)
    return round_count >= MIN_OVERLAP_ROUNDS and (has_same_player or stored.differs_from_uid) and is_same_day


def _build_changed_name_error(name: str, stored_name: str) -> ValidationError:
    message = gettext(
        "One of these games is already here, with %(player)s in place of %(name)s. If they are one person, "
        "use the same name in the sheet and in Settings. If not, delete that game first."
    )
    return ValidationError(message % {"name": isolate_text(name), "player": isolate_text(stored_name)})
