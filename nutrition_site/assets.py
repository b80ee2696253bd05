"""Static files are served from where they lie, so an install needs no `collectstatic`."""

import hashlib
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


def _version(name: str) -> str:
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return ""
    return "?v=" + hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    """A file's address changes with its content, so browsers may keep it."""

    def __init__(self) -> None:
        super().__init__()
        self._urls: dict[str | None, str] = {}

    def url(self, name: str | None) -> str:
        if name not in self._urls:
            self._urls[name] = super().url(name) + _version(name or "")
        return self._urls[name]
