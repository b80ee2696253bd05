"""What the API's routes share: the caller, lists, errors and strict JSON."""

import json
import re
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.parser import Parser
from ninja.security import HttpBearer

from planner.core.errors import Refused
from planner.models import Account, ApiToken
from planner.models.accounts import digest_of

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)
LARGEST_ID = 2**63 - 1
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class ApiRequest(HttpRequest):
    auth: Account


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Account | None:
        found = ApiToken.objects.select_related("account__household").filter(digest=digest_of(token)).first()
        return found.account if found else None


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

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            body = json.loads(request.body)
            storable = json.dumps(body, allow_nan=False, ensure_ascii=False)
        except (ValueError, RecursionError) as error:
            raise Refused(_("The body is not valid JSON: %(cause)s") % {"cause": error}, "bad_json") from None
        if not isinstance(body, dict):
            raise Refused(_("The body must be a JSON object."), "bad_json")
        if _UNSTORABLE.search(storable.replace("\\\\", "").replace("\\u0000", "\0")):
            raise Refused(_("The body holds a NUL or half a character."), "bad_json")
        return body
