from django.http import HttpRequest, HttpResponse

from scorekeeper.live.events import RETRY, Subscription, SubscriptionResponse
from scorekeeper.live.updates import load_event
from scorekeeper.models import Game
from scorekeeper.views.access import Access, Role, game_view, resolve_link
from scorekeeper.views.corrections import get_correction_id


@game_view(Role.WATCH)
def open_stream(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    """Authorizes, and loads the first state. The hub takes over once Django has returned."""
    subscription = Subscription(
        game.pk, game.access_revision, access.may_play, request.LANGUAGE_CODE, get_correction_id(request)
    )
    event = load_event(subscription, game.revision)
    # The hub would not notice a link that was replaced between its lookup and the game's.
    resolve_link(access.link)
    if event is None:  # the access revision has just changed, so the client reconnects
        return HttpResponse(RETRY.text, content_type="text/event-stream")
    return SubscriptionResponse(subscription, event)
