"""Reading a whole message: which pieces are requests, which are reasons, and what is said back."""

from copy import deepcopy
from datetime import date

from planner.core.errors import TooLarge
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.limits import MESSAGE_CHARACTERS
from planner.core.week.context import WeekContext
from planner.core.week.operations import Reading
from planner.core.week.plan import Week
from planner.core.week.reader.intents import order
from planner.core.week.reader.orders import Orders
from planner.core.week.reader.pieces import pieces_of
from planner.core.week.reader.request import Request, Unread, parse
from planner.core.week.reader.terms import Message, read_message
from planner.core.week.wishes import only_excludes
from planner.core.words.assent import is_clear_assent
from planner.core.words.clauses import typed

_MOST_SAID_BACK = 3
_LONGEST_SAID_BACK = 80
_FILLS = ("", "put", "change", "swap", "dislike", "like")


def read_critique(text: str, week: Week, context: WeekContext, today: date) -> Reading:
    """`understood` is false where nothing at all could be read."""
    if len(text) > MESSAGE_CHARACTERS:
        raise TooLarge(_("A message can have at most %(limit)s characters.") % {"limit": MESSAGE_CHARACTERS})
    if is_clear_assent(text):
        return Reading(remark=_only_the_button())
    message = read_message(text, week, context, today)
    reader = _Reader(message)
    requests = [parse(piece, message) for piece in pieces_of(message.terms)]
    for request, following in zip(requests, [*requests[1:], None], strict=False):
        reader.read(request, following)
    return reader.reading()


def _only_the_button() -> str:
    return _("Nothing has changed. When you are happy with the week, press the button to approve it.")


class _Reader:
    def __init__(self, message: Message) -> None:
        self._message = message
        self._orders = Orders(message.week, message.context)
        self._unread: list[str] = []
        self._has_read = False
        self._focus: Request | None = None
        """The last piece that named a meal: "it" means that one."""

    def read(self, request: Request, following: Request | None) -> None:
        is_placed = _is_placed(request)
        if self._is_reason(request):
            self._focus = request if is_placed and not self._has_read else self._focus
            return
        if self._focus and not is_placed and _goes_on_from(self._focus, request):
            request.where = deepcopy(self._focus.where)
            request.wishing.subjects = _subjects_of(self._focus)
        elif following and not is_placed and _leads_up_to(request, following):
            if not _is_placed(following) or not request.wishing.fields:
                return
            request.where = deepcopy(following.where)
        try:
            self._order(request)
        except Unread as unread:
            self._say_back(request, following, str(unread))
            # What could not be read must not be half carried out by the words that follow it.
            is_background = request.asks_nothing or request.has("has") or request.verb in ("", "put", "eat")
            self._focus = request if is_placed and is_background and not request.has("ask", "if") else None
        else:
            self._focus = (
                request if _is_placed(request) or request.wishing.wish.without_words else self._focus
            )

    def _order(self, request: Request) -> None:
        piece = request.piece
        if (
            piece.is_conditional
            or request.has("ask")
            or (piece.is_question and piece.terms[0].kind in ("is", "has"))
        ):
            raise Unread
        if request.asks_nothing and not request.where and not request.unknown:
            return
        order(request, self._orders)
        self._has_read = True

    def _is_reason(self, request: Request) -> bool:
        """A reason may sharpen the request before it ("because it is too hard"), but is never one itself."""
        if request.has("past") and request.verb not in ("change", "swap", "move", "remove"):
            return True
        if request.piece.joint.kind == "because":
            return _is_placed(request) or bool(request.unknown) or not request.wishing.fields
        if not self._has_read:
            return False
        is_statement = request.terms[0].kind in ("subject", "someone", "has", "member", "it")
        is_idle = bool(request.unknown) and request.verb in ("", "like", "eat", "come", "home", "start")
        if is_statement and (
            is_idle or (request.has("has") and not request.has("guests", "people", "quality"))
        ):
            return True
        return request.verb == "start" and any(op.action == "empty" for op in self._orders.operations)

    def _say_back(self, request: Request, following: Request | None, why: str) -> None:
        sets_the_scene = (
            following and _is_placed(request) and not _is_placed(following) and not following.asks_nothing
        )
        if sets_the_scene and not request.wishing.fields and request.verb in ("", "put", "eat", "come"):
            if not why or request.has("guests"):
                return
        if why:
            self._orders.remarks.append(why)
        else:
            self._unread.append(typed(self._message.text, request.terms)[:_LONGEST_SAID_BACK])

    def reading(self) -> Reading:
        orders = self._orders
        operations, remarks = orders.operations, list(dict.fromkeys(orders.remarks))
        leanings = orders.leanings if orders.leanings != orders.week.leanings else None
        if self._unread:
            parts = [_("“%(part)s”") % {"part": part} for part in self._unread[:_MOST_SAID_BACK]]
            remarks.append(
                _("I could not read %(parts)s, so that changes nothing.") % {"parts": listed(parts)}
            )
        understood = bool(operations or leanings or (self._has_read and not remarks))
        if self._unread or not (understood or remarks):
            remarks.append(
                _(
                    "You can say things like “something easier on Monday”, “no fish this week”, "
                    "“swap Tuesday and Thursday” or “we are away on Saturday”."
                )
            )
        if understood and not (operations or leanings):
            remarks.append(_only_the_button())
        return Reading(
            operations=operations, leanings=leanings, remark=" ".join(remarks), understood=understood
        )


def _is_placed(request: Request) -> bool:
    return not request.where.is_vague or bool(request.wishing.subjects)


def _subjects_of(focus: Request) -> list[str]:
    """After "I hate the curry", "it" is the curry."""
    if focus.where.names_days:
        return [] if focus.wishing.fields else focus.wishing.subjects
    return focus.wishing.subjects or list(focus.wishing.wish.without_words)


def _goes_on_from(focus: Request, request: Request) -> bool:
    """Whether a piece that names no day is still about the meal before it."""
    wish = request.wishing.wish
    if (
        request.asks_nothing
        or request.has("powder")
        or request.where.names_meals
        and not focus.where.names_days
    ):
        return False
    if request.where.names_meals:
        days = [day for group in focus.where.groups for day in group.days]
        for group in request.where.groups:
            group.days = days
        request.where.marks |= {"day"}
        return False
    if request.has("it") or request.piece.joint.kind in ("because", "so"):
        return True
    if not focus.where.names_days and not focus.wishing.subjects:
        return request.verb in ("change", "swap") and bool(focus.wishing.wish.without_words)
    if request.verb == "like" and not request.is_negated:
        return False
    if only_excludes(wish) or request.wishing.amount or wish.more_protein:
        is_near = request.piece.joint.kind not in ("stop", "and") or (
            focus.verb in ("change", "swap", "dislike")
        )
        return is_near and focus.verb in _FILLS and not request.wishing.amount
    return focus.verb in _FILLS or request.piece.joint.kind != "stop"


def _leads_up_to(request: Request, following: Request) -> bool:
    """ "I'm so tired, something easy on Monday" is about Monday alone."""
    return any(term.value == "busy" for term in request.terms) and _is_placed(following)
