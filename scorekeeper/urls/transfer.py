"""Import and export."""

from django.urls import path

from scorekeeper.urls.prefixes import GROUP
from scorekeeper.views import exporting, importing

urlpatterns = [
    path("import/", importing.import_into_new_group, name="import_group"),
    path("import/progress/", importing.show_progress, name="import_progress"),
    path(f"{GROUP}import/", importing.import_into_group, name="import_games"),
    path(f"{GROUP}import/undo/", importing.undo_import, name="undo_import"),
    path(f"{GROUP}export/json/", exporting.download_json, name="export_json"),
    path(f"{GROUP}export/csv/", exporting.download_csv, name="export_csv"),
    path(f"{GROUP}export/xlsx/", exporting.download_xlsx, name="export_xlsx"),
]
