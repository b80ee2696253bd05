"""The shapes of replies, and reading one out of whatever a model wrapped it in."""

import json
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from planner.core.text import storable
from planner.llm.failures import ModelError

SchemaT = TypeVar("SchemaT", bound=BaseModel)
_MOST_STARTS = 20


def brief(characters: int) -> Any:
    """The server is told to end the text there. A longer one is read all the same."""
    return Field(json_schema_extra={"maxLength": characters})


class Shape(BaseModel):
    """Every field is required of the model. One that has a default is optional on reading."""

    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _unquote_null(cls, value: Any, info: ValidationInfo) -> Any:
        """A small model puts null in quotes."""
        may_be_null = NoneType in get_args(cls.model_fields[info.field_name or ""].annotation)
        return None if may_be_null and value == "null" else value


class SlotChange(Shape):
    """The short form of an operation on a week, which is read but not asked for."""

    day_index: int
    meal_type: str
    new_meal_id: str | None


class WeighedFood(Shape):
    name: str = Field(min_length=1, max_length=200)
    grams: float = Field(ge=0, le=50_000)


class RecipeReply(Shape):
    title: str = Field(min_length=5, max_length=150)
    description: str = Field(min_length=10, max_length=500)
    ingredients: list[WeighedFood] = Field(min_length=1, max_length=30)
    preparation: list[Annotated[str, StringConstraints(max_length=1000)]] = Field(min_length=1, max_length=20)
    alternative: str | None = Field(None, max_length=1000)


class CheckReply(Shape):
    word: Annotated[str, brief(40)]


def read_reply(raw: str, schema: type[SchemaT]) -> SchemaT:
    """The first JSON object that fits, be it bare, in a code fence, amid prose or after reasoning."""
    text = raw.strip()
    if not text.startswith("{"):
        text = text.rpartition("</think>")[2]
    if text.startswith("<think>"):
        raise ModelError("cut_off", raw=raw)
    faults = []
    for document in _objects(text):
        try:
            return schema.model_validate_json(document)
        except ValidationError as error:
            faults.append(_in_words(error))
    raise ModelError("invalid", faults[0] if faults else "It is not a JSON object.", raw)


def _objects(text: str) -> list[str]:
    found, end = [], 0
    for _start in range(_MOST_STARTS):
        if (start := text.find("{", end)) < 0:
            break
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        except json.JSONDecodeError as error:
            # Going on from the fault, not from the next brace, keeps a part from passing as the whole.
            end = max(error.pos, start + 1)
        except (ValueError, RecursionError):
            break
        else:
            found.append(storable(json.dumps(value, ensure_ascii=False).replace("\\u0000", " ")))
    return found


def _in_words(error: ValidationError) -> str:
    faults: list[Any] = error.errors(include_input=False)[:3]
    return " ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in faults)
