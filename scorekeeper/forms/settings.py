"""Forms of the Settings page."""

from collections.abc import Mapping
from typing import Any, override

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext

from scorekeeper.formatting import isolate_text
from scorekeeper.models import Player
from scorekeeper.models.links import group_link
from scorekeeper.selectors.players import list_players


class SubmitButton(forms.Widget):
    """Its value is whether the button was pressed, whatever the button's own value."""

    @override
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return name in data


class ExpandPlayerForm(forms.Form):
    player = forms.IntegerField(required=False)  # an invalid id is ignored


class RenamePlayerForm(forms.Form):
    name = forms.CharField(required=False)  # `clean_name` refuses a blank or oversized name


class RetirePlayerForm(forms.Form):
    back = forms.BooleanField(required=False, widget=SubmitButton)


class MergePlayerForm(forms.Form):
    def __init__(self, data: QueryDict | None, source: Player) -> None:
        super().__init__(data, auto_id="merge-%s")
        message = gettext("Choose who %(name)s really is.") % {"name": isolate_text(source)}
        # Django interpolates parameters into the "invalid_choice" message.
        error_messages = {"required": message, "invalid_choice": message.replace("%", "%%")}
        self.fields["into"] = forms.ModelChoiceField(
            list_players(source.group).exclude(pk=source.pk),
            empty_label=gettext("Choose a player"),
            error_messages=error_messages,
            widget=forms.Select({"autofocus": not self.is_bound}),
        )


class ReplaceLinksForm(forms.Form):
    """Carries the group's next link, so that a client that missed the response gets it by resubmitting.

    Every rendering has a different link. The signature prevents a client from choosing a weak one.
    """

    new_link = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, current_link: str) -> None:
        self.signer = signing.Signer(salt=f"replace-links:{current_link}")
        super().__init__(data, initial={"new_link": self.signer.sign(group_link())})

    def get_new_link(self) -> str:
        """Returns the submitted link, or a random one if it is missing or its signature is invalid."""
        signed_link = self.cleaned_data["new_link"] if self.is_valid() else ""
        try:
            return self.signer.unsign(signed_link)
        except signing.BadSignature:
            return group_link()
