"""The base of everything that is stored as a document."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Validated once, then never changed."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields replaced. The changes are trusted, not validated."""
        return self.model_copy(update=changes)

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class Notice(Value):
    """Something that a person should know about a plan. Programs read the code, people the message."""

    code: str
    message: str
