"""Forms that edit a season and replace its link."""

from typing import override

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from scorekeeper.forms.history import build_date_field
from scorekeeper.forms.names import NameField
from scorekeeper.models import Season
from scorekeeper.selectors.evenings import get_evening_date


class VersionForm(forms.Form):
    """`version` identifies the state that the client saw."""

    version = forms.CharField(required=False)

    def get_version(self) -> str:
        return self["version"].value() or ""


class SeasonForm(VersionForm):
    """Edits `season`, or creates one if it is None."""

    name = NameField(label=gettext_lazy("Name"), widget=forms.TextInput({"dir": "auto"}))
    first_day = build_date_field(gettext_lazy("First day"), required=True)
    last_day = build_date_field(gettext_lazy("Last day"))

    def __init__(self, data: QueryDict | None, season: Season | None) -> None:
        season = season or Season(first_day=get_evening_date(timezone.now()))
        initial = {"name": season.name, "first_day": season.first_day, "last_day": season.last_day}
        super().__init__(data, initial=initial)

    @override
    def clean(self) -> None:
        first_day, last_day = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first_day and last_day and last_day < first_day:
            self.add_error("last_day", gettext("The last day is before the first day."))
