"""Routes that need no link."""

from django.urls import path

from scorekeeper.views import errors, health, home, install, languages, learning

urlpatterns = [
    path("", home.show_home, name="home"),
    path("new/", home.show_new_group_form, name="new_group"),
    path("health/", health.check_health, name="health"),
    path("no-signal/", errors.show_no_signal_page, name="no_signal"),
    path("sw.js", install.show_service_worker, name="service_worker"),
    path("manifest.json", install.show_manifest, name="manifest"),
    path("learn/", learning.show_how_to_play, name="how_to_play"),
    path("learn/melds/", learning.show_meld_checker, name="meld_checker"),
    path("learn/sample/", learning.show_sample_round, name="sample_round"),
    path("learn/sample/operations/", learning.receive_sample_operations, name="sample_operations"),
    path("language/", languages.set_language, name="set_language"),
]
