"""A union of typed requests as a reply's shape, and as words for a prompt. Neither is written by hand."""

import ast
import inspect
import textwrap
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, Field, ValidationError, WrapValidator, create_model

from planner.llm.replies import Shape, brief

MOST_OPERATIONS = 21
_LONGEST_TEXT = 400
_PLAIN = {int: "integer", float: "number", str: "text", bool: "boolean", NoneType: "null"}


@dataclass(frozen=True)
class Unread:
    """An operation that is none of the union's. It does not cost the reply its good ones."""

    given: Any


class PlanReply(Shape):
    operations: list[Any]
    question: Annotated[str, brief(160)] | None = None
    explanation: Annotated[str, brief(400)] | None = None


@cache
def reply_shape(union: Any) -> type[PlanReply]:
    operation = Annotated[union, Field(discriminator=tag_of(union)), WrapValidator(_or_unread)]
    # A reply that names some meals twice is read all the same.
    bounds = Field(max_length=3 * MOST_OPERATIONS, json_schema_extra={"maxItems": MOST_OPERATIONS})
    return create_model("PlanReply", __base__=PlanReply, operations=(list[operation], bounds))


def _or_unread(given: Any, validate: Any) -> Any:
    # A model that is not held to the schema writes null for a field that it has no use for.
    for attempt in (given, _without_nulls(given)):
        try:
            return Unread(given) if _is_wordy(attempt) else validate(attempt)
        except ValidationError:
            continue
    return Unread(given)


def _without_nulls(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {name: _without_nulls(each) for name, each in value.items() if each not in (None, "null")}


def _is_wordy(value: Any) -> bool:
    if isinstance(value, dict | list):
        items = list(value.values()) if isinstance(value, dict) else value
        return len(items) > 3 * MOST_OPERATIONS or any(map(_is_wordy, items))
    return isinstance(value, str) and len(value) > _LONGEST_TEXT


@cache
def tag_of(union: Any) -> str:
    """The field that has one fixed value in each member, and so tells them apart."""
    first: type[BaseModel] = get_args(union)[0]
    fields = first.model_fields.items()
    return next(name for name, field in fields if get_args(field.annotation) == (field.default,))


@cache
def described(union: Any) -> str:
    """From the members' fields and docstrings, since some servers ignore the schema or never show it."""
    tag, nested, explained = tag_of(union), dict[type[BaseModel], None](), set[tuple[str, str]]()

    def line(name: str, shape: type[BaseModel]) -> str:
        fields, notes = [], [" ".join((shape.__doc__ or "").split())]
        for key, field in shape.model_fields.items():
            if key == tag:
                continue
            fields.append(f"{key}: {_type_in_words(field.annotation, nested)}")
            note = field.description or _docstrings(shape).get(key)
            if note and (key, note) not in explained:
                explained.add((key, note))
                notes.append(f"{key}: {note}")
        return " ".join(filter(None, [f"{name}({', '.join(fields)})", *notes]))

    lines = [line(member.model_fields[tag].default, member) for member in get_args(union)]
    objects: dict[type[BaseModel], str] = {}
    while waiting := [shape for shape in nested if shape not in objects]:
        objects |= {shape: line(shape.__name__, shape) for shape in waiting}
    heading = (
        f'Each operation is an object with "{tag}", which is one of these names, and that one\'s fields:'
    )
    return "\n".join([heading, *lines, *(["Objects inside them:", *objects.values()] if objects else [])])


def _type_in_words(annotation: Any, nested: dict[type[BaseModel], None]) -> str:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return "|".join(map(str, inner))
    if origin in (Union, UnionType):
        return "|".join(_type_in_words(each, nested) for each in inner)
    if origin is Annotated:
        return _type_in_words(inner[0], nested)
    if origin in (tuple, list):
        return f"[{_type_in_words(inner[0], nested)}]"
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    nested[annotation] = None
    return str(annotation.__name__)


def _docstrings(shape: type[BaseModel]) -> dict[str, str]:
    """Of its fields. Pydantic can read them too, but would do so for every class at every start."""
    own = [
        base for base in reversed(shape.__mro__) if not base.__module__.startswith(("pydantic", "builtins"))
    ]
    return dict(pair for base in own for pair in _written_under_fields(base).items())


@cache
def _written_under_fields(base: type) -> dict[str, str]:
    definition, found = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0], {}
    assert isinstance(definition, ast.ClassDef)
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = " ".join(text.split())
    return found
