"""Seasons and money."""

from django.urls import path

from scorekeeper.urls.prefixes import GROUP
from scorekeeper.views import money, seasons

SEASON = f"{GROUP}seasons/<id:season_id>/"

urlpatterns = [
    path(f"{GROUP}seasons/", seasons.show_seasons, name="seasons"),
    path(f"{GROUP}seasons/new/", seasons.create_season, name="new_season"),
    path(SEASON, seasons.show_season, name="season"),
    path(f"{SEASON}edit/", seasons.edit_season, name="edit_season"),
    path(f"{SEASON}delete/", seasons.delete_season, name="delete_season"),
    path(f"{SEASON}restore/", seasons.restore_season, name="restore_season"),
    path(f"{SEASON}new-link/", seasons.replace_season_link, name="replace_season_link"),
    path(f"{GROUP}money/", money.settle_up, name="money"),
    path(f"{GROUP}money/winnings/", money.show_winnings, name="winnings"),
    path(f"{GROUP}money/payments/<id:payment_id>/undo/", money.undo_payment, name="undo_payment"),
]
