"""Static files: collected when they have changed, and served by ServeStatic."""

import hashlib
import re
from collections.abc import Coroutine, Iterator
from functools import partial
from typing import Any, override

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from scorekeeper.config.data_directory import lock_data_directory
from scorekeeper.live.stream import Receive, Send
from scorekeeper.templatetags.sources import BUNDLE_PATHS, build_bundle

HASHED_URL = re.compile(r"\.[0-9a-f]{12}\.\w+$")
VALIDATORS = (b"etag", b"last-modified")


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    max_post_process_passes = 30  # each pass resolves one more level of a chain of imports

    @override
    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Iterator[Any]:
        """Adds the bundles, so that they are hashed and compressed like any collected file."""
        for entry_path in BUNDLE_PATHS.keys() & paths.keys():
            bundle_path = BUNDLE_PATHS[entry_path]
            self.delete(bundle_path)
            self.save(bundle_path, ContentFile(build_bundle(entry_path).encode()))
            paths[bundle_path] = (self, bundle_path)
        return super().post_process(paths, *args, **options)

    @override
    def stored_name(self, name: str) -> str:
        """Until files are collected, as in tests and in the shell, templates get the unhashed `name`."""
        return super().stored_name(name) if self.hashed_files else name


class StaticFilesApplication(ServeStaticASGI):
    @override
    def __call__(self, scope: Any, receive: Receive, send: Send) -> Coroutine[Any, Any, None]:
        """Not a coroutine function, because every open stream would keep its frame."""
        if HASHED_URL.search(scope["path"]):
            send = partial(_send_without_validators, send)
        return super().__call__(scope, receive, send)


async def _send_without_validators(send: Send, message: Any) -> None:
    """Immutable files are never revalidated, so this saves 70 bytes for each module."""
    if message["type"] == "http.response.start":
        message["headers"] = [header for header in message["headers"] if header[0] not in VALIDATORS]
    await send(message)


def collect_static_files() -> None:
    """Runs `collectstatic` if a source has changed. Earlier versions stay, for pages that are still open."""
    fingerprint = _hash_sources()
    fingerprint_path = settings.STATIC_ROOT / ".fingerprint"
    with lock_data_directory(settings.DATA_DIR):
        if fingerprint_path.exists() and fingerprint_path.read_bytes() == fingerprint:
            return
        # An interrupted run must leave neither a valid fingerprint nor a truncated manifest.
        fingerprint_path.unlink(missing_ok=True)
        (settings.STATIC_ROOT / Storage.manifest_name).unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
        fingerprint_path.write_bytes(fingerprint)


def wrap_with_static_files(application: Any) -> ServeStaticASGI:
    """In debug mode the sources are served as they are, so that an edit needs no restart."""
    wrapper = StaticFilesApplication(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        immutable_file_test=lambda _path, url: bool(HASHED_URL.search(url)),
        allow_all_origins=False,
    )
    source_directories = [storage.location for storage in finders.AppDirectoriesFinder().storages.values()]
    for directory in source_directories if settings.DEBUG else [settings.STATIC_ROOT]:
        wrapper.add_files(directory, settings.STATIC_URL)
    return wrapper


def _hash_sources() -> bytes:
    ignore_patterns = apps.get_app_config("staticfiles").ignore_patterns  # type: ignore[attr-defined]
    sources = [source for finder in finders.get_finders() for source in finder.list(ignore_patterns)]
    digest = hashlib.sha256()
    for name, storage in sorted(sources, key=lambda source: source[0]):
        with storage.open(name) as file:
            digest.update(name.encode() + file.read())
    return digest.digest()
