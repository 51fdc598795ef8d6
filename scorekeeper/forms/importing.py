"""The import page's forms. The `import` command validates its flags with `ImportOptionsForm` too."""

import base64
import io
import zlib
from dataclasses import dataclass, replace
from typing import IO, Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.errors import ValidationError
from scorekeeper.forms.history import build_date_field
from scorekeeper.forms.rules import OPTIONS
from scorekeeper.transfer.export_files import get_file_size, is_export
from scorekeeper.transfer.score_sheets.analysis import Source, load_source
from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.mapping import (
    DEFAULT_TARGET,
    Choices,
    FieldRole,
    Orientation,
    RecordRole,
    Setting,
)

ENCODINGS = {
    "": _("Unicode or Western European"),
    "cp1250": _("Central European"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "cp1254": _("Turkish"),
    "cp1255": _("Hebrew"),
    "cp1256": _("Arabic"),
    "cp1257": _("Baltic"),
    "cp932": _("Japanese"),
    "cp949": _("Korean"),
    "gb18030": _("Simplified Chinese"),
    "cp950": _("Traditional Chinese"),
    "mac-roman": _("Old Macintosh"),
}
MAX_EDITABLE_LENGTH = 100_000
MAX_REFERENCE_LENGTH = 40


def encode_choice(setting: Setting, reference: str, value: str) -> str:
    """Returns a value of the `choice` field, such as "role C1,C9=player" or "split 7=true"."""
    return f"{setting} {reference}={value}"


class ChoiceListField(forms.Field):
    """Roles and game boundaries, as `encode_choice` writes them. A later value replaces an earlier one."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> dict[tuple[str, str], str]:
        allowed_values: dict[str, list[str]] = {
            Setting.ROLE: [*FieldRole.values, *RecordRole.values],
            Setting.SPLIT: ["true", "false"],
        }
        choices = {}
        for text in filter(None, value or []):
            setting, _separator, assignment = text.partition(" ")
            references, _separator, chosen = assignment.partition("=")
            for reference in references.split(","):
                if len(reference) > MAX_REFERENCE_LENGTH or chosen not in allowed_values.get(setting, []):
                    raise forms.ValidationError(gettext("That choice isn't one of those offered."))
                choices[setting, reference] = chosen
        return choices


class ImportOptionsForm(forms.Form):
    worksheet = forms.CharField(label=_("Worksheet"), required=False, strip=False, max_length=200)
    orientation = forms.ChoiceField(label=_("Layout"), required=False, choices=Orientation.choices)
    running = forms.NullBooleanField()
    date_order = forms.ChoiceField(label=_("Dates"), required=False, choices=DateOrder.choices)
    choice = ChoiceListField(label=_("The sheet"), required=False)
    played = build_date_field(_("Played on"))
    target = forms.IntegerField(
        label=_("Played to"), required=False, min_value=1, max_value=OPTIONS["target"].maximum
    )
    no_target = forms.BooleanField(required=False)
    over = forms.BooleanField(required=False)

    def list_errors(self) -> list[str]:
        message = gettext("%(field)s: %(error)s")
        return [
            message % {"field": self[name].label, "error": errors[0]} for name, errors in self.errors.items()
        ]

    def get_choices(self) -> Choices:
        """Fields that are invalid count as empty."""
        self.is_valid()
        values = self.cleaned_data
        chosen = values.get("choice", {}).items()
        return Choices(
            target=None if values["no_target"] else values.get("target") or DEFAULT_TARGET,
            played_on=values.get("played"),
            orientation=Orientation(values["orientation"]) if values.get("orientation") else None,
            running_totals=values["running"],
            date_order=DateOrder(values["date_order"]) if values.get("date_order") else None,
            roles={reference: value for (setting, reference), value in chosen if setting == Setting.ROLE},
            splits={ref: value == "true" for (setting, ref), value in chosen if setting == Setting.SPLIT},
        )


@dataclass(frozen=True)
class Submission:
    """What was sent, and the values of `cells` or `content` that send it again."""

    source: Source
    cells: str = ""
    content: str = ""


class ImportForm(ImportOptionsForm):
    file = forms.FileField(label=_("File"), required=False, allow_empty_file=True)
    cells = forms.CharField(label=_("The cells"), required=False, strip=False)
    content = forms.CharField(label=_("File"), required=False)  # a file, carried from one preview to the next
    encoding = forms.ChoiceField(label=_("The file's alphabet"), required=False, choices=ENCODINGS)
    layout_key = forms.CharField(required=False)  # identifies the grid that the choices were made for
    page = forms.IntegerField(label=_("Page"), required=False, min_value=1)
    differing = forms.ChoiceField(required=False, choices={"keep": "keep", "replace": "replace"})
    confirm = forms.CharField(required=False)  # the checksum of the games or file that were previewed

    def open_file(self) -> IO[bytes]:
        """Returns the file that was uploaded or carried in `content`, or else an empty one."""
        self.is_valid()
        values = self.cleaned_data
        if values.get("file"):
            file: IO[bytes] = values["file"].file
            return file
        return io.BytesIO(_unpack_content(values["content"]) if values.get("content") else b"")

    def get_submission(self) -> Submission:
        file, values = self.open_file(), self.cleaned_data
        if not values.get("file") and not values.get("content"):
            if not values.get("cells", "").strip():
                raise ValidationError(gettext("Choose a file, or paste the cells."))
            return Submission(Source(text=values["cells"]), cells=values["cells"])
        if get_file_size(file) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = gettext("Only a JSON export in Unicode can have more than %(limit)s MB.")
            raise ValidationError(message % {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20})
        content = file.read()
        source = load_source(content, values.get("encoding", ""))
        is_sheet = not is_export(source.text)
        is_editable = source.text and not source.legacy_encoding and "\0" not in source.text
        if is_editable and len(source.text) <= MAX_EDITABLE_LENGTH:
            return Submission(source, cells=source.text)
        return Submission(source, content=pack_content(content) if is_sheet else "")

    def get_layout_key(self, source: Source) -> str:
        # Another encoding changes the names, and leaves the layout as it is.
        lines = [] if source.legacy_encoding else source.text.splitlines()
        return str(zlib.crc32(repr((lines, self.cleaned_data.get("worksheet", ""))).encode()))

    def get_current_choices(self, source: Source) -> Choices:
        """Drops the choices that were made for other cells or another worksheet."""
        choices = self.get_choices()
        if self.cleaned_data.get("layout_key") in (None, "", self.get_layout_key(source)):
            return choices
        return replace(Choices(), target=choices.target, played_on=choices.played_on)


def pack_content(content: bytes) -> str:
    """Returns a value for the `content` field."""
    return base64.b64encode(zlib.compress(content, level=1)).decode()


def pack_file(file: IO[bytes]) -> str:
    """Returns a value for the `content` field, or "" if `file` is too large and must be uploaded again."""
    return pack_content(file.read()) if get_file_size(file) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE else ""


def _unpack_content(packed: str) -> bytes:
    try:
        decompressor = zlib.decompressobj()
        content = decompressor.decompress(base64.b64decode(packed), settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    except ValueError, zlib.error:
        content = b""
    if not content or not decompressor.eof:
        raise ValidationError(gettext("The file was damaged on its way. Choose it again."))
    return content


class UndoImportForm(forms.Form):
    batch = forms.IntegerField(min_value=1, max_value=2**62)
    confirmed = forms.BooleanField(required=False)
