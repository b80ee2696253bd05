"""What the API's routes share: the caller, lists, errors and strict JSON."""

import json
from collections.abc import Callable
from datetime import date
from typing import Any, Generic, Literal, Self, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import ModelWrapValidatorHandler, model_validator

from planner.core.errors import Refused
from planner.core.text import is_storable
from planner.core.values import Value
from planner.models import Account, ApiToken
from planner.models.accounts import digest_of

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)
LARGEST_ID = 2**63 - 1


class ApiRequest(HttpRequest):
    auth: Account


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Account | None:
        found = ApiToken.objects.select_related("account__household").filter(digest=digest_of(token)).first()
        return found.account if found else None


class Body(Value):
    """What a caller sends. Left alone, pydantic would read `true` as 1 and `0` as a date."""

    @model_validator(mode="wrap")
    @classmethod
    def _keep_types(cls, given: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        body = read(given)
        for name in sorted(body.model_fields_set) if isinstance(given, dict) else []:
            if _was_converted(given[name], getattr(body, name)):
                raise ValueError(_("%(field)s has a value of the wrong type.") % {"field": name})
        return body


def _was_converted(given: Any, read: Any) -> bool:
    if isinstance(given, list):
        return any(map(_was_converted, given, read))
    if isinstance(read, date):
        return bool(given != read.isoformat())
    if isinstance(read, bool | int | float):
        return isinstance(given, str) or isinstance(given, bool) != isinstance(read, bool)
    return False


class Error(Schema):
    status: Literal["error"] = "error"
    error: str
    message: str


def responses(**schemas: Any) -> dict[int, Any]:
    """A route's answers by name (ok, created, accepted, gone), with the errors that any route may give."""
    codes = {"ok": 200, "created": 201, "accepted": 202, "gone": 204}
    errors = dict.fromkeys((400, 401, 404, 409, 413, 422, 429), Error)
    return errors | {codes[name]: schema for name, schema in schemas.items()}


class Window(Schema):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, rows: QuerySet[Row], show: Callable[[Row], Any]) -> dict[str, Any]:
        items = [show(row) for row in rows[self.offset : self.offset + self.limit]]
        return {"items": items, "count": rows.count()}


class Page(Schema, Generic[Item]):
    items: list[Item]
    count: int


class StrictParser(Parser):
    """Refuses what Python's JSON lets through but no database stores: NaN, NUL and half characters."""

    def parse_body(self, request: HttpRequest) -> Any:
        try:
            body = json.loads(request.body)
            written = json.dumps(body, allow_nan=False, ensure_ascii=False)
        except (ValueError, RecursionError) as error:
            raise Refused(_("The body is not valid JSON: %(cause)s") % {"cause": error}, "bad_json") from None
        if not isinstance(body, dict | None):
            raise Refused(_("The body must be a JSON object."), "bad_json")
        if not is_storable(written.replace("\\\\", "").replace("\\u0000", "\0")):
            raise Refused(_("The body holds a NUL or half a character."), "bad_json")
        return body
