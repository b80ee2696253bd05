"""Past these comes a quick refusal that names the limit."""

from planner.core.errors import TooLarge
from planner.core.i18n import figure
from planner.core.i18n import gettext as _

MESSAGE_CHARACTERS = 2_000
LINE_CHARACTERS = 1_000
RECIPE_LINES = 200
MEMBERS = 12
MEALS = 10_000
SIDES = 2
TAGS = 50
TAG_CHARACTERS = 100
SOURCE_CHARACTERS = 200
UPLOAD_BYTES = 200 * 1024**2
UNPACKED_BYTES = 1024**3
UPLOAD_RECIPES = 10_000
SETS = 100_000
EXERCISES = 1_000
HISTORY_ROWS = 100_000
HISTORY_BYTES = 30 * 1024**2
PHOTO_BYTES = 20 * 1024**2
PAGE_BYTES = 10 * 1024**2


def refuse_if_long(text: str) -> None:
    if len(text) > MESSAGE_CHARACTERS:
        raise TooLarge(
            _("A message can have %(limit)s characters, and this one has %(length)s.")
            % {"limit": figure(MESSAGE_CHARACTERS), "length": figure(len(text))}
        )
