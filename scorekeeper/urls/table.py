"""A game's rules and players."""

from django.urls import path

from scorekeeper.urls.prefixes import GAME, PLAYERS, SEAT
from scorekeeper.views import rule_changes, rules, seats

urlpatterns = [
    path(f"{GAME}rules/", rules.show_rules, name="rules"),
    path(f"{GAME}rules/note/", rules.edit_rules_note, name="rules_note"),
    path(f"{GAME}rules/change/", rule_changes.change_rules, name="change_rules"),
    path(PLAYERS, seats.show_players, name="seats"),
    path(f"{PLAYERS}join/", seats.join_game, name="join"),
    path(f"{PLAYERS}undo/<id:activity_id>/", seats.undo_seat_change, name="undo_seat_change"),
    path(f"{PLAYERS}redo/<id:activity_id>/", seats.redo_seat_change, name="redo_seat_change"),
    path(f"{SEAT}rename/", seats.rename_seat, name="rename_seat"),
    path(f"{SEAT}move/", seats.move_seat, name="reseat"),
    path(f"{SEAT}deal/", seats.choose_dealer, name="deal"),
    path(f"{SEAT}leave/", seats.leave_game, name="leave"),
    path(f"{SEAT}come-back/", seats.rejoin_game, name="come_back"),
    path(f"{SEAT}take-over/", seats.take_over_seat, name="take_over"),
    path(f"{GAME}end/", seats.end_game, name="end_game"),
    path(f"{GAME}resume/", seats.resume_game, name="resume_game"),
]
