from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from planner.models import Household, Member


class JoinForm(forms.Form):
    name = forms.CharField(label=_("Your first name"), max_length=100, required=False)
    email = forms.EmailField(label=_("Email address"), widget=forms.EmailInput({"autocomplete": "email"}))
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        max_length=1000,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))


class InvitationForm(forms.Form):
    email = forms.EmailField(label=_("Their email address"))
    place = forms.ChoiceField(label=_("They join"), widget=forms.RadioSelect)

    def __init__(self, household: Household, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.members = {str(member.pk): member for member in household.members.filter(account=None)}
        self.fields["place"].choices = [  # type: ignore[attr-defined]
            *[(pk, _("this household, as %(name)s") % {"name": m.name}) for pk, m in self.members.items()],
            ("ours", _("this household, as a new member")),
            ("own", _("a new household of their own")),
        ]
        # A wrong guess would either add an eater twice or hand someone's profile to another person.
        self.fields["place"].initial = None if self.members else "ours"

    @property
    def member(self) -> Member | None:
        return self.members.get(self.cleaned_data["place"])


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("As the browser")), *settings.LANGUAGES]
    )
