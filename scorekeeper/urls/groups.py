"""Groups, their settings, and the display."""

from django.urls import path

from scorekeeper.urls.prefixes import GAME, GROUP, PLAYER
from scorekeeper.views import display, groups, home, install, link_reminder, seats, settings

urlpatterns = [
    path(GROUP, home.follow_link, name="link"),
    path(f"{GROUP}start/", home.start_game, name="start"),
    path(f"{GROUP}manifest.json", install.show_link_manifest, name="link_manifest"),
    path("display/", display.show_display, name="display"),
    path("display/save/", display.save_display, name="save_display"),
    path("display/time-zone/", display.save_time_zone, name="time_zone"),
    path("groups/", groups.show_groups, name="groups"),
    path(f"{GROUP}forget/", groups.forget_group, name="forget_group"),
    path(f"{GROUP}delete/", groups.delete_group, name="delete_group"),
    path(f"{GROUP}restore/", groups.restore_group, name="restore_group"),
    path(f"{GROUP}settings/", settings.show_settings, name="settings"),
    path(f"{GROUP}link-kept/", link_reminder.confirm_link_kept, name="confirm_link_kept"),
    path(f"{GROUP}name/", settings.rename_group, name="name_group"),
    path(f"{GROUP}new-links/", settings.replace_links, name="renew_links"),
    path(f"{GROUP}rules/<id:rules_id>/forget/", settings.forget_rules, name="forget_rules"),
    path(f"{PLAYER}rename/", settings.rename_player, name="rename_player"),
    path(f"{PLAYER}appearance/", settings.edit_appearance, name="player_appearance"),
    path(f"{GAME}players/<id:seat_id>/appearance/", seats.edit_appearance, name="seat_appearance"),
    path(f"{PLAYER}retire/", settings.retire_player, name="retire_player"),
    path(f"{PLAYER}merge/", settings.merge_player, name="merge_player"),
]
