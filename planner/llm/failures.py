"""Why a model gave no usable reply."""

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop

MESSAGES = {
    "off": gettext_noop("No model is set up."),
    "capped": gettext_noop("Your household has used all of today’s model calls."),
    "too_long": gettext_noop("The message is too long for the model."),
    "timeout": gettext_noop("The model took too long to answer."),
    "unreachable": gettext_noop("The model’s server could not be reached."),
    "bad_key": gettext_noop("The model’s server did not accept the key."),
    "not_found": gettext_noop("The model’s server does not know this model or address."),
    "quota": gettext_noop("The credit for the model is spent."),
    "rate_limited": gettext_noop("The model is getting too many requests."),
    "rejected": gettext_noop("The model’s server rejected the request."),
    "server_error": gettext_noop("The model’s server had a fault."),
    "refused": gettext_noop("The model declined to answer."),
    "cut_off": gettext_noop("The model’s reply was cut off."),
    "empty": gettext_noop("The model’s reply was empty."),
    "invalid": gettext_noop("The model’s reply was not in the form that was asked for."),
}


class ModelError(Exception):
    """Its `message` is safe to show to anyone, since it never quotes the server."""

    def __init__(self, code: str, detail: str = "", raw: str = "") -> None:
        self.message = _(MESSAGES[code])
        super().__init__(self.message)
        self.code = code
        self.detail = detail
        """What the server or the validator said, without keys. It is for the operator, or for the model."""
        self.raw = raw
        """The reply, if there was one."""

    @property
    def is_bad_reply(self) -> bool:
        """The server works, so asking in other words may help."""
        return self.code in ("refused", "cut_off", "empty", "invalid")
