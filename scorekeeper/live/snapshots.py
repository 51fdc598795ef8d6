"""Each game's state, rendered once for each revision and variant, and shared by responses and streams."""

import threading
from collections import OrderedDict
from dataclasses import dataclass

import msgspec
from django.utils.translation import get_language

from scorekeeper.models import Game
from scorekeeper.presenters.game_state import WatchState, build_play_state
from scorekeeper.selectors.game_state import GameState, load_game_state

MAX_CACHED_SNAPSHOTS = 256


@dataclass(frozen=True)
class Snapshot:
    revision: int
    access_revision: int
    play: bytes  # a `PlayState`, as JSON
    watch: bytes  # a `WatchState`, as JSON


_cache: OrderedDict[tuple[int, int, str | None, int | None], Snapshot] = OrderedDict()
_cache_lock = threading.Lock()


def get_snapshot(game_id: int, revision: int | None = None, *, correction_id: int | None = None) -> Snapshot:
    """Returns the current state in the active language. Passing the current `revision` saves a query."""
    if revision is None:
        revision = Game.objects.values_list("revision", flat=True).get(pk=game_id)
    if snapshot := find_snapshot(game_id, revision, get_language(), correction_id):
        return snapshot
    state = load_game_state(Game.objects.get(pk=game_id), [correction_id] if correction_id else [])
    # Read last, so that a replaced link never sees what happened after it was replaced.
    state.game.refresh_from_db(fields=["access_revision"])
    return render_snapshot(state, correction_id)


def find_snapshot(
    game_id: int, revision: int, language: str | None, correction_id: int | None
) -> Snapshot | None:
    """Returns a snapshot only if it is cached, so it runs no query."""
    return _cache.get((game_id, revision, language, correction_id))


def render_snapshot(state: GameState, correction_id: int | None = None) -> Snapshot:
    """Renders `state`, and caches the result for the streams that will ask for it next."""
    game = state.game
    snapshot = Snapshot(
        revision=game.revision,
        access_revision=game.access_revision,
        play=msgspec.json.encode(build_play_state(state, correction_id)),
        watch=msgspec.json.encode(WatchState(game.revision, game.sheet_revision)),
    )
    with _cache_lock:
        _cache[game.pk, game.revision, get_language(), correction_id] = snapshot
        if len(_cache) > MAX_CACHED_SNAPSHOTS:
            _cache.popitem(last=False)
    return snapshot
