from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.db.models import F

from scorekeeper.db.compiled import CompiledQuery, insert_row, update_row
from scorekeeper.models import Game, Receipt, Round, Seat
from tests.game_driver import GameDriver

pytestmark = pytest.mark.django_db


def select_seats(game_id, name):
    seats = Seat.objects.select_related("player").filter(left=False, game=game_id)
    return seats.exclude(player__name=name).order_by("position")


def test_each_call_uses_its_own_arguments():
    first, second = GameDriver("Ann", "Ben", "Cy"), GameDriver("Di", "O'Neil %s")
    query = CompiledQuery(select_seats)
    assert list(map(str, query(first.id, "Ben"))) == ["Ann", "Cy"]
    assert list(map(str, query(second.id, "O'Neil %s"))) == ["Di"]
    assert query(0, "") == []


def test_rows_are_read_again_and_converted_as_by_the_queryset():
    driver = GameDriver()
    query = CompiledQuery(lambda game_id: Game.objects.filter(pk=game_id).values_list())
    query(driver.id)
    driver.play(500, 20)
    assert query(driver.id) == list(Game.objects.filter(pk=driver.id).values_list())


def describe_instance(instance):
    if instance is None:
        return None
    fields = {name: value for name, value in vars(instance).items() if name != "_state"}
    state = instance._state
    relations = {name: describe_instance(related) for name, related in state.fields_cache.items()}
    return type(instance), fields, state.adding, state.db, relations


@pytest.mark.parametrize("deferred_fields", [(), ("scores", "game__options")])
def test_instances_and_their_relations_equal_those_of_the_queryset(deferred_fields):
    driver = GameDriver().play(50, 20)
    Round.objects.open().update(dealer=None)

    def select_rounds(game_id):
        rounds = Round.objects.filter(game=game_id).select_related("game__group", "dealer__player")
        return rounds.defer(*deferred_fields).order_by("pk")

    rounds = CompiledQuery(select_rounds)(driver.id)
    assert [round_.dealer is None for round_ in rounds] == [False, True]
    assert list(map(describe_instance, rounds)) == list(map(describe_instance, select_rounds(driver.id)))


@pytest.mark.parametrize(
    "build_queryset",
    [Game.objects.values, lambda: Game.objects.annotate(copy=F("note"))],
    ids=["dictionaries", "annotation"],
)
def test_unsupported_row_type_is_refused(build_queryset):
    with pytest.raises(TypeError, match="must yield tuples"):
        CompiledQuery(build_queryset)()


def test_datetime_argument_is_compared_as_by_the_queryset():
    game = GameDriver().game
    query = CompiledQuery(lambda moment: Game.objects.filter(started_at__gte=moment))
    moment = game.started_at.astimezone(ZoneInfo("Asia/Tokyo"))
    assert query(moment) == [game]
    assert query(moment + timedelta(microseconds=1)) == []


def test_queryset_is_built_once(django_assert_num_queries):
    driver, calls = GameDriver("Ann", "Ben"), []
    query = CompiledQuery(lambda *arguments: calls.append(1) or select_seats(*arguments))
    with django_assert_num_queries(2):
        names = [[str(seat) for seat in query(driver.id, name)] for name in ("Ann", "Ben")]
    assert names == [["Ben"], ["Ann"]]
    assert calls == [1]


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_share_arguments():
    game_ids = [GameDriver().id for _ in range(4)]
    query = CompiledQuery(lambda game_id: Game.objects.filter(pk=game_id).values_list("pk"))

    def run_queries(game_id):
        try:
            return {pk for _ in range(100) for (pk,) in query(game_id)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as executor:
        assert list(executor.map(run_queries, game_ids)) == [{game_id} for game_id in game_ids]


def test_update_writes_only_the_named_fields_of_one_row():
    game, other = GameDriver().game, GameDriver().game
    game.note, game.chosen_options, game.revision = "100% 'ours'", {"jokers": [2]}, 7
    update_row(game, ("note", "chosen_options"))
    rows = Game.objects.order_by("pk").values_list("note", "chosen_options")
    assert list(rows) == [("100% 'ours'", {"jokers": [2]}), (other.note, None)]
    assert Game.objects.get(pk=game.pk).revision != 7


def test_update_of_every_field_keeps_each_value():
    game = GameDriver().play(500, 20).game
    expected = list(Game.objects.values())
    update_row(game)
    assert list(Game.objects.values()) == expected


def test_insert_stores_every_field():
    receipt = Receipt(game=GameDriver().game, operation_id="one", outcome={"kind": "applied"})
    insert_row(receipt)
    stored = Receipt.objects.get()
    assert (stored.game, stored.operation_id, stored.outcome) == (receipt.game, "one", {"kind": "applied"})
    assert stored.at == receipt.at
