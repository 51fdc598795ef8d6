"""A game's page, and its rounds."""

from django.urls import path

from scorekeeper.urls.prefixes import GAME, ROUND
from scorekeeper.views import game, live, offline, photos, rounds, sharing, undo

urlpatterns = [
    path(GAME, game.show_game, name="game"),
    path(f"{GAME}board/", game.show_scoreboard, name="board"),
    path(f"{GAME}operations/", game.receive_operations, name="operations"),
    path(f"{GAME}stream/", live.open_stream, name="stream"),
    path(f"{GAME}undo/<id:activity_id>/", undo.undo_activity, name="undo"),
    path(f"{GAME}redo/<id:activity_id>/", undo.redo_activity, name="redo"),
    path(f"{GAME}rematch/", game.start_rematch, name="rematch"),
    path(f"{GAME}offline/", offline.show_offline_data, name="offline_data"),
    path(f"{GAME}offline/round/", offline.submit_round, name="submit_round"),
    path(f"{GAME}offline/rematch/", offline.submit_rematch, name="submit_rematch"),
    path(f"{GAME}invite/", sharing.show_invitation, name="invite"),
    path(f"{GAME}photo/", photos.show_photo_screen, name="photo_screen"),
    path(f"{GAME}photo/recognize/", photos.recognize_photo, name="recognize_photo"),
    path(f"{GAME}photo/score/", photos.preview_score, name="preview_score"),
    path(ROUND, rounds.show_round, name="round"),
    path(f"{ROUND}correct/", rounds.correct_round, name="correct_round"),
    path(f"{ROUND}delete/", rounds.delete_round, name="delete_round"),
]
