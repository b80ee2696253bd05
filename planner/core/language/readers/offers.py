"""From what each clause may ask of a programme or a diet plan, to what is done and what is offered."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.readers.personal import OTHERS, Own, is_of_another, wonders
from planner.core.language.reading import MOST_CHOICES, Choice, Reading, first_choices

RequestT = TypeVar("RequestT")
_CHANGING = (Kind.MORE, Kind.LESS, Own.SWAP, Own.DROP, Own.EXCESS, Own.SHORTFALL, Own.EFFORT)
_SWEEPING = ("goal", "location", "equipment", "split")


class How(Enum):
    SAID = auto()
    VAGUE = auto()
    """Such as "shorter". A figure elsewhere in the message goes before it."""
    GUESS = auto()
    """Only ever offered."""
    HEALTH = auto()
    """Carried out even beside unknown words, since doubt counts as a limitation."""


class Found(NamedTuple, Generic[RequestT]):
    request: RequestT
    how: How = How.SAID
    wording: str = ""
    """For its button, where the person's own word says it better than the usual sentence."""


def guesses(*requests: Any) -> list[Found[Any]]:
    return [Found(request, How.GUESS) for request in requests]


def _is_whole(clause: Clause, found: Sequence[Found[Any]], topics: Mapping[str, str], is_asked: bool) -> bool:
    """Every word is known, and whatever it speaks of is part of a request."""
    actions = {each.request.action for each in found}
    is_plain = not (clause.unknown or clause.is_conditional or clause.has(Kind.PAST, *OTHERS))
    is_plain &= is_asked or actions.isdisjoint(_SWEEPING)
    is_used = all(actions.intersection(topics[kind].split()) for kind in clause.kinds & topics.keys())
    return is_plain and is_used and all(each.how != How.GUESS for each in found)


def _is_asked_for(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """A place or a goal that is only named counts where nothing else in the message is unread."""
    if wonders(clause):
        return clause.has(*_CHANGING)
    is_told = clause.has(*_CHANGING, Kind.PUT, Kind.HAS, Kind.SUBJECT, Kind.NOT, Own.AIM, Own.ONLY)
    return is_told or not any(each.unknown for each in clauses if each.joint != Kind.BECAUSE)


def settle(
    clauses: Sequence[Clause],
    rules: Callable[[Clause], Iterable[Found[RequestT]]],
    answer: Callable[[Clause], str],
    sentence: Callable[[RequestT], str],
    subject: Callable[[RequestT], object],
    usual: Sequence[Found[RequestT]],
    suggests: bool,
    topics: Mapping[str, str],
) -> Reading[RequestT]:
    """Of several requests on one `subject`, the last counts.

    `usual` fills up the choices, and with `suggests` is offered where nothing at all was found. `topics`
    gives each kind of term that says something the actions that account for it.
    """
    sure: dict[object, Found[RequestT]] = {}
    doubts: list[list[Found[RequestT]]] = []
    answers: list[str] = []
    reasons: list[Found[RequestT]] = []
    is_unmet = False
    for clause in clauses:
        found = list(rules(clause))
        if is_of_another(clause):  # "My coach says four days" may be a request, and "my wife is vegan" none.
            found = [each._replace(how=How.GUESS) for each in found if each.how != How.HEALTH]
        is_whole = _is_whole(clause, found, topics, _is_asked_for(clause, clauses))
        is_put = clause.has(Kind.PUT, *_CHANGING) and found and "wonders" not in clause.values(Kind.PUT)
        is_a_request = is_put or (found and is_whole and not clause.has(Kind.NOT))
        if clause.is_question or clause.has(Own.COST) or (clause.has_question_mark and not is_a_request):
            answers += [answer(clause)] * (len(clause.terms) > len(clause.unknown) or len(clauses) == 1)
            if set(clause.values(Kind.ASK)) <= {"whether"}:  # "Is there a shorter one?" may be a request too.
                doubts.append([each for each in found if each.how != How.GUESS or clause.has(Kind.PUT)])
            found = [each for each in found if each.how == How.HEALTH and not clause.has_question_mark]
        else:
            is_unmet |= bool(clause.unknown) and not found and clause.has(Kind.MORE, Kind.LESS, Own.SWAP)
        if clause.joint == Kind.BECAUSE or (clause.has(Kind.HAS) and not clause.has(Kind.PUT)):
            reasons += [each for each in found if each.how == How.VAGUE]
        for each in found:
            earlier = sure.get(subject(each.request), each)
            if each.how == How.HEALTH or (is_whole and (each.how != How.VAGUE or earlier.how == How.VAGUE)):
                sure[subject(each.request)] = each
        if not is_whole and (clause.joint != Kind.BECAUSE or not sure):
            doubts.append([each for each in found if each.how != How.HEALTH])
    # A step would forestall the figure that another clause may give.
    in_doubt = {subject(each.request) for found in doubts for each in found if each.how != How.VAGUE}
    doubts += [[sure.pop(key)] for key in list(sure) if key in in_doubt and sure[key].how == How.VAGUE]
    if any(each not in reasons for each in sure.values()):  # "I have less time" may only say why.
        doubts += [[sure.pop(key)] for key in list(sure) if sure[key] in reasons]
    requests = tuple(each.request for each in sure.values())
    remark = " ".join(dict.fromkeys(answers))

    def worded(found: Iterable[Found[RequestT]]) -> list[str]:
        left = (each for each in found if each.request not in requests)
        return list(dict.fromkeys(each.wording or sentence(each.request) for each in left))

    # The first button carries the likeliest reading of every clause.
    likeliest = (each for found in doubts for each in found if each.how != How.GUESS or len(found) == 1)
    together = worded({subject(each.request): each for each in likeliest}.values())
    offered = [". ".join(together)] * (len(together) > 1) + worded(chain(*doubts))
    if offered or (suggests and (is_unmet or not (requests or remark))):
        # Where all the words are known, little else can have been meant.
        is_clear = offered and (requests or remark or not any(clause.unknown for clause in clauses))
        others = [each for each in worded(usual) if each not in offered]
        offered += others[: max(0, (2 if is_clear else MOST_CHOICES) - len(offered))]
    question = _("Anything else?") if requests else _("I have changed nothing. Do you mean one of these?")
    return Reading(requests, first_choices(map(Choice.saying, offered)), question if offered else "", remark)
