"""Screens, pictures and the evening's summary."""

from django.urls import path

from scorekeeper.urls.prefixes import GAME, GROUP
from scorekeeper.views import evening, pairing, screens, sharing

urlpatterns = [
    path("tv/", pairing.show_pairing_code, name="tv"),
    path("tv/code/", pairing.poll_pairing, name="poll_pairing"),
    path("keep-awake.js", screens.serve_keep_awake_module, name="keep_awake"),
    path(f"{GROUP}screen/", screens.show_screen_board, name="screen_board"),
    path(f"{GAME}tv/", pairing.pair_screen, name="pair_screen"),
    path(f"{GAME}picture/", sharing.show_picture, name="picture"),
    path(f"{GAME}evening/", evening.show_evening, name="evening"),
    path(f"{GAME}evening/picture/", evening.show_evening_picture, name="evening_picture"),
]
