from scorekeeper.urls import groups, history, ledger, playing, sharing, site, table, transfer
from scorekeeper.views import errors

# Routes are tried in order, so those of a tap come first.
urlpatterns = [
    *playing.urlpatterns,
    *site.urlpatterns,
    *table.urlpatterns,
    *history.urlpatterns,
    *ledger.urlpatterns,
    *groups.urlpatterns,
    *transfer.urlpatterns,
    *sharing.urlpatterns,
]

handler400 = errors.render_bad_request
handler403 = errors.render_forbidden
handler404 = errors.render_not_found
handler500 = errors.render_server_error
