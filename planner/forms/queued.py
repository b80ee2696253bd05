"""What static/js/queue.js adds to everything that it sends."""

from datetime import datetime, timedelta

from django import forms
from django.utils import timezone

_LONGEST_WAIT = timedelta(days=366)


class QueuedForm(forms.Form):
    """An entry may arrive late and more than once, so its action must ignore an id that it has had."""

    id = forms.UUIDField(required=False)
    waited = forms.IntegerField(required=False)
    """Seconds since it was made. Unlike a time, that is right on a phone whose clock is wrong."""

    @property
    def made_at(self) -> datetime:
        seconds = min(max(0, self.cleaned_data["waited"] or 0), _LONGEST_WAIT.total_seconds())
        return timezone.now() - timedelta(seconds=seconds)
