"""The offline data, and the submission of queued rounds and rematches."""

from itertools import count

import pytest

from scorekeeper.services import rounds, seats
from scorekeeper.services.games import start_rematch
from tests.game_driver import APPLIED, GameDriver, build_content

_submission_ids = count()


class QueueDriver:
    """A client that lost its signal during the open round of `game`."""

    def __init__(self, client, game):
        self.client, self.game, self.seats = client, game, game.seats
        self.cursor = {"firstRound": game.draft["id"], "matched": [], "distinct": []}

    def post(self, route, body):
        response = self.client.post(self.game.url(route), body, content_type="application/json")
        return response.json()["outcome"]

    def submit(self, *entries, **fields):
        queued = [
            {"seat": seat, "content": build_content(entry)}
            for seat, entry in zip(self.seats, entries, strict=True)
        ]
        body = {
            "id": f"q{next(_submission_ids)}",
            "client": "cabin",
            "cursor": self.cursor,
            "entries": queued,
        }
        outcome = self.post("submit_round", body | fields)
        if outcome["kind"] == "saved":
            self.cursor["matched"].append(outcome["position"])
        return outcome


@pytest.fixture
def game():
    return GameDriver(hand_size=3)


@pytest.fixture
def queue(client, game):
    return QueueDriver(client, game)


def list_scores(game):
    return [saved.scores for saved in game.sheet.rounds]


def test_a_repeated_submission_counts_once(game, queue):
    assert queue.submit(10, 20, id="same") == queue.submit(10, 20, id="same")
    assert list_scores(game) == [[10, 20]]


def test_two_equal_rounds_of_one_queue_both_count(game, queue):
    queue.submit(10, 20)
    queue.submit(10, 20)
    assert list_scores(game) == [[10, 20], [10, 20]]


@pytest.mark.parametrize("other_entries", [(15, -10), (("4h 5h 6h", ""), ("", "Kd"))])
def test_an_equal_round_from_another_client_collapses(game, queue, other_entries):
    game.play(1, 2).play(*other_entries)
    assert queue.submit(15, -10)["number"] == 2
    assert list_scores(game) == [[1, 2], [15, -10]]


@pytest.mark.parametrize(("kind", "expected"), [("replace", [[10, 20]]), ("append", [[1, 2], [10, 20]])])
def test_a_different_round_changes_nothing_until_it_is_resolved(game, queue, kind, expected):
    game.play(1, 2)
    conflict = queue.submit(10, 20)
    assert (conflict["kind"], list_scores(game)) == ("conflict", [[1, 2]])
    queue.submit(10, 20, resolution={"kind": kind, "round": conflict["round"]})
    assert list_scores(game) == expected


def test_a_round_that_was_corrected_after_the_choice_is_not_replaced(game, queue):
    game.play(1, 2)
    resolution = {"kind": "replace", "round": queue.submit(10, 20)["round"]}
    rounds.start_correction(game_id=game.id, position=1)
    game.play(3, 4)
    assert queue.submit(10, 20, resolution=resolution)["kind"] == "conflict"


def test_a_replacement_with_an_illegal_meld_waits_as_a_correction(game, queue):
    entries = (("4h 5h 7h", ""), ("", "Kd"))
    game.play(1, 2)
    resolution = {"kind": "replace", "round": queue.submit(*entries)["round"]}
    assert queue.submit(*entries, resolution=resolution)["round"] == game.draft["id"]
    assert (game.draft["correcting"], list_scores(game)) == (True, [[1, 2]])


def test_an_edit_replaces_the_version_that_the_user_saw(game, queue):
    saved_id = game.play(1, 2).sheet.rounds[0].pk
    queue.submit(10, 20, corrects=saved_id)
    assert list_scores(game) == [[10, 20]]


def test_an_edit_of_a_round_that_another_client_corrected_is_a_conflict(game, queue):
    saved_id = game.play(1, 2).sheet.rounds[0].pk
    rounds.start_correction(game_id=game.id, position=1)
    game.play(3, 4)
    assert (queue.submit(10, 20, corrects=saved_id)["kind"], list_scores(game)) == ("conflict", [[3, 4]])


def test_a_retraction_leaves_another_clients_round_alone(game, queue):
    game.play(10, 20)
    assert queue.submit(10, 20, retracts=True, earlierVersions=["unsent"]) == {"kind": "retracted"}
    assert list_scores(game) == [[10, 20]]


def test_a_retraction_clears_the_clients_unsaved_entries(game, queue):
    game.send(game.build_put(0, 10) | {"id": "sent"}, client="cabin")
    game.put(1, 20, done=False)
    queue.submit(10, 20, retracts=True, earlierVersions=["sent"])
    assert [content["points"] for content in game.contents] == ["", "20"]


def test_another_clients_unsaved_entry_is_never_overwritten(game, queue):
    game.put(0, 7)
    conflict = queue.submit(10, 20)
    assert (conflict["kind"], conflict["isSaved"]) == ("conflict", False)
    queue.submit(10, 20, resolution={"kind": "merge", "round": conflict["round"]})
    assert "Ann was entered on two phones" in game.review_text


def test_the_clients_own_unsaved_entry_is_replaced(game, queue):
    game.put(0, 1, client="cabin")
    queue.submit(10, 20)
    assert list_scores(game) == [[10, 20]]


def test_a_delayed_operation_that_the_round_superseded_does_nothing(game, queue):
    delayed = game.build_put(0, 1) | {"id": "delayed"}
    queue.submit(10, 20, superseded=["delayed"])
    assert game.send(delayed, client="cabin") == [APPLIED]
    assert game.state["alerts"] == ""


@pytest.mark.parametrize("points", [1, 15])
def test_the_value_chosen_offline_answers_the_question(game, queue, points):
    entries = (("Ah 5s 5d 5c", ""), ("2h 3h 4h Jh Qh Kh", "2c"))
    queue.submit(*entries, answers=[[queue.seats[0], "Ah", 0, points]])
    assert game.totals[0] == 15 + points


def test_a_value_that_no_legal_reading_has_is_pointed_out(queue):
    outcome = queue.submit(("Ah 2h 3h", ""), ("", "Kd Kc 2c"), answers=[[queue.seats[0], "Ah", 0, 15]])
    assert outcome["remarks"] == ["In the only legal melds, Ann's A♥ counts 1, not 15."]


@pytest.mark.parametrize(("is_accepted", "expected"), [(False, "in-review"), (True, "saved")])
def test_impossible_points_are_confirmed_once(queue, is_accepted, expected):
    assert queue.submit(900, 0, acceptsWarnings=is_accepted)["kind"] == expected


def test_a_team_round_reports_each_teams_score_with_its_bonus(client):
    queue = QueueDriver(client, GameDriver("Ann", "Ben", "Cy", "Di", teams=2, round_winner_bonus=5))
    scores = queue.submit(10, 1, 20, 2)["scores"]
    assert [(side["name"], side["score"]) for side in scores] == [("Ann & Cy", 35), ("Ben & Di", 3)]


def test_the_score_of_a_player_who_left_is_omitted_only_on_request(client):
    game = GameDriver("Ann", "Ben", "Cy").play(1, 2, 3)
    queue = QueueDriver(client, game)
    game.game.seats.filter(pk=queue.seats[2]).update(left=True)
    assert queue.submit(10, 20, 30) == {"kind": "players-absent", "seats": queue.seats[2:]}
    queue.submit(10, 20, 30, omitsAbsent=True)
    assert list_scores(game)[1] == [10, 20]


def test_a_round_after_the_end_is_not_stored(game, queue):
    queue.submit(500, 0, acceptsWarnings=True)
    assert queue.submit(1, 2) == {"kind": "game-over", "roundCount": 1}


def test_points_past_the_limit_are_refused_and_store_nothing(game, queue):
    assert queue.submit(1, "99999+1") == {"kind": "refused", "reason": "points-out-of-range"}
    assert game.contents[0]["points"] == ""


@pytest.mark.parametrize("body", ["", "[]", '{"id": "a", "client": "b", "entries": []}'])
def test_an_invalid_submission_is_a_bad_request(client, game, body):
    assert client.post(game.url("submit_round"), body, content_type="application/json").status_code == 400


def test_a_rematch_ends_a_running_game_only_on_request(game, queue):
    queue.submit(1, 2)
    assert queue.post("submit_rematch", {}) == {"kind": "game-running", "roundCount": 1}
    assert queue.post("submit_rematch", {"endsGame": True})["kind"] == "rematch-started"


def test_a_rematch_is_the_next_game_even_if_others_have_played_more(game, queue):
    game.play(500, 0)
    second = GameDriver(game=start_rematch(game_id=game.id))
    seat_ids = dict(zip(map(str, queue.seats), second.seats, strict=True))
    start_rematch(game_id=second.play(500, 0).id)
    outcome = queue.post("submit_rematch", {})
    assert (outcome["url"], outcome["seats"]) == (second.url(), seat_ids)


def test_a_pending_rule_is_named_by_its_effect(client):
    game = GameDriver("Ann", "Ben", "Cy", "Di", teams=2, partner_hand_counts=False)
    (rule,) = client.get(game.url("offline_data")).json()["sheet"]["table"]["pendingRules"]
    assert rule["label"] == "Going out forgives the partner's hand"


def test_the_dealers_skip_a_player_who_left(client):
    game = GameDriver("Ann", "Ben", "Cy").play(1, 2, 3)
    seats.leave_game(game_id=game.id, seat_id=game.seats[1])
    dealers = client.get(game.url("offline_data")).json()["sheet"]["dealers"]
    assert [dealer["text"] for dealer in dealers] == ["Cy deals 13 cards", "Ann deals 13 cards"]


def test_a_guests_data_holds_no_link_and_no_other_game(client):
    earlier = GameDriver("Xavier", "Ann").play(123, 456)
    game = GameDriver(group=earlier.group).play(1, 2)
    text = client.get(game.url("offline_data", link=game.game.invitation)).text
    assert '"name":"Ann"' in text
    assert [secret for secret in ("Xavier", game.group.link, game.game.invitation) if secret in text] == []
