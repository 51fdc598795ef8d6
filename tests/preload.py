"""Imported once by the fork server of `forked_servers.py`, so that no child repeats this work."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings
from django.db import connections
from django.template.loader import get_template
from django.urls import reverse
from django.utils.functional import empty

MODULE_NAMES = (
    *("scorekeeper.cli", "scorekeeper.runtime.server", "scorekeeper.runtime.handler"),
    *("scorekeeper.runtime.lifespan", "scorekeeper.middleware", "uvicorn.lifespan.on", "uvicorn.loops.auto"),
)


def load_application():
    django.setup()
    for name in MODULE_NAMES:
        import_module(name)
    reverse("home")  # imports the views, and compiles every route
    directory = Path(settings.TEMPLATES[0]["DIRS"][0])
    for path in directory.rglob("*.html"):
        get_template(str(path.relative_to(directory)))


def reset_settings():
    """Each child then reads its settings from its own environment."""
    del connections["default"], connections.settings
    connections._settings = None
    settings._wrapped = empty
    del sys.modules["scorekeeper.settings"]


os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
load_application()
reset_settings()
gc.freeze()  # a collection in a child would copy every memory page
