import pytest
from django.utils import translation

from scorekeeper.live import snapshots
from scorekeeper.live.events import Subscription
from scorekeeper.live.updates import load_updates
from tests.game_driver import GameDriver

pytestmark = pytest.mark.django_db


@pytest.fixture
def rendered_languages(monkeypatch):
    languages, build_play_state = [], snapshots.build_play_state

    def record_language(*arguments):
        languages.append(translation.get_language())
        return build_play_state(*arguments)

    monkeypatch.setattr(snapshots, "build_play_state", record_language)
    return languages


def test_state_is_rendered_once_for_each_language(rendered_languages):
    game_id = GameDriver().id
    subscriptions = [
        Subscription(game_id, 0, may_play, language)
        for may_play in (True, False)
        for language in ("sv", "en")
    ]
    assert list(load_updates(subscriptions)) == subscriptions
    assert rendered_languages == ["sv", "en"]


def test_subscription_has_the_language_of_its_request(client):
    with translation.override("en"):  # the middleware leaves the request's language active
        response = client.get(GameDriver().url("stream"), headers={"accept-language": "sv"})
    assert response.subscription.language == "sv"
