"""What the tables' columns share."""

import json
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy


@cache
def cipher_of(keys: tuple[str, ...]) -> MultiFernet:
    return MultiFernet([Fernet(key) for key in keys])


def split_keys(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def encryption_keys() -> tuple[str, ...]:
    """Newest first."""
    return tuple(settings.ENCRYPTION_KEYS)


def cipher() -> MultiFernet:
    return cipher_of(encryption_keys())


def decrypt(token: bytes | str) -> bytes:
    try:
        return cipher().decrypt(token)
    except InvalidToken:
        # `rotate-keys` adds a key to the file while the site runs.
        if path := settings.KEY_FILES.get("ENCRYPTION_KEYS"):
            settings.ENCRYPTION_KEYS = list(split_keys(path.read_text()))
        return cipher().decrypt(token)


class EncryptedField(models.Field[Any, Any]):
    """Any JSON value, compressed and encrypted, so that a dump does not show it. It cannot be filtered on."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str | None:
        if value is None:
            return None
        return cipher().encrypt(zlib.compress(json.dumps(value).encode(), 3)).decode()

    def from_db_value(self, value: str | None, *_context: Any) -> Any:
        return None if value is None else json.loads(zlib.decompress(decrypt(value)))


def choices(labels: Mapping[str, str]) -> list[tuple[str, Any]]:
    """One of the core's lists, translated when it is shown."""
    return [(key, gettext_lazy(label)) for key, label in labels.items()]
