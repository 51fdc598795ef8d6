"""Request body limits. A view declares its own with `allow_upload`; any other has `MAX_BODY_BYTES`."""

import tempfile
from collections.abc import Callable
from typing import Any, override

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.urls import Resolver404, resolve

FORM_OVERHEAD_BYTES = 64 * 1024


class UnnamedFileUploadHandler(FileUploadHandler):
    """Django's temporary file has a name, and would outlast a killed process."""

    @override
    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = tempfile.TemporaryFile()  # noqa: SIM115 (the request closes it)

    @override
    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    @override
    def file_complete(self, file_size: int) -> UploadedFile[bytes]:
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size)


def allow_upload[View](max_bytes: int = settings.MAX_UPLOAD_BYTES) -> Callable[[View], View]:
    """Lets the view receive a form with an upload of `max_bytes`. A larger request gets a 413."""

    def decorate(view: View) -> View:
        view.max_body_bytes = max_bytes + FORM_OVERHEAD_BYTES  # type: ignore[attr-defined]
        return view

    return decorate


def get_body_limit(path: str) -> int:
    try:
        view = resolve(path).func
    except Resolver404:
        return settings.MAX_BODY_BYTES
    return getattr(view, "max_body_bytes", settings.MAX_BODY_BYTES)


def exceeds_body_limit(path: str, size: int) -> bool:
    # No view's limit is below the overhead, so small requests skip URL resolution.
    return size > FORM_OVERHEAD_BYTES and size > get_body_limit(path)
