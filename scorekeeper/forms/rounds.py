from django import forms


class CorrectRoundForm(forms.Form):
    seat = forms.IntegerField(required=False, min_value=1)  # whose pad opens first
    confirmed = forms.BooleanField(required=False)  # an unfinished edit of the round may be discarded


class DeleteRoundForm(forms.Form):
    version = forms.IntegerField(required=False, min_value=1)  # the id of the version that the page showed


class ConfirmationForm(forms.Form):
    confirmed = forms.BooleanField(required=False)
