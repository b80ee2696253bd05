"""Refusals that are meant for people. Every entrance shows their message as it is."""


class Refused(Exception):
    """What was asked cannot be done, and nothing has changed."""

    code = "refused"
    status = 400

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class TooLarge(Refused):
    code = "too_large"
    status = 413


class TooMany(Refused):
    code = "rate_limited"
    status = 429


class Stale(Refused):
    """The person acted on something that has changed since they saw it."""

    code = "stale_revision"
    status = 409


class Gone(Refused):
    """What the person acted on was deleted while they waited for their turn."""

    code = "not_found"
    status = 404
