"""History and statistics."""

from django.urls import path

from scorekeeper.urls.prefixes import GAME, GROUP
from scorekeeper.views import history, statistics

urlpatterns = [
    path(f"{GROUP}history/", history.show_history, name="history"),
    path(f"{GROUP}history/deleted/", history.show_deleted_games, name="deleted_games"),
    path(f"{GROUP}statistics/", statistics.show_group_statistics, name="statistics"),
    path(f"{GROUP}statistics/<id:player_id>/", statistics.show_player_statistics, name="player"),
    path(f"{GAME}story/", history.show_story, name="story"),
    path(f"{GAME}note/", history.edit_note, name="note"),
    path(f"{GAME}date/", history.edit_date, name="date"),
    path(f"{GAME}delete/", history.delete_game, name="delete_game"),
    path(f"{GAME}restore/", history.restore_game, name="restore_game"),
]
