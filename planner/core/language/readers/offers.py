"""From what each clause may ask of a programme or a diet plan, to what is done and what is offered.

A rule says what its term was asked to do, and lists whatever else is commonly wished of it. So a message
that no rule can read still gets the buttons of the things that it names.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.readers.personal import OTHERS, Own, is_of_another, wonders
from planner.core.language.reading import MOST_CHOICES, Choice, Reading, first_choices

_CHANGING = (Kind.MORE, Kind.LESS, Own.SWAP, Own.DROP, Own.EXCESS, Own.SHORTFALL, Own.EFFORT)
_SWEEPING = ("goal", "location", "equipment", "split")
# An unread wish for one of a pair may alter what was read of the other.
_ENTWINED = (("location", "equipment"), ("dislikes", "diet"))
_SUBJECTS = ("exercises", "old", "limitation", "muscles", "equipment", "weekdays", "words")
_SUBJECTS_OF_A_DIET = ("nutrient", "foods", "which")


class How(Enum):
    HEALTH = auto()
    """Carried out even beside unknown words, since doubt counts as a limitation."""
    SAID = auto()
    VAGUE = auto()
    """Such as "shorter". A figure elsewhere in the message goes before it."""
    GUESS = auto()
    """The likeliest meaning, which is only ever offered."""
    SPARE = auto()
    """It fills up the buttons, and puts nothing in doubt."""


class Found(NamedTuple):
    request: Any
    """Or, for a spare button, a sentence that is no request."""
    how: How = How.SAID
    wording: str = ""
    """For its button, where the person's own word says it better than the usual sentence."""
    wishes: str = ""
    """Those that it answers, such as "less drop"."""

    @property
    def subject(self) -> tuple[object, ...]:
        """Of several requests on one subject, the last counts."""
        is_of_sets = getattr(self.request, "reps", 0) is None
        fields = (getattr(self.request, name, None) for name in (*_SUBJECTS, *_SUBJECTS_OF_A_DIET))
        return self.request.action, is_of_sets, *fields


Finds = Iterator[Found]


def guesses(*requests: Any) -> list[Found]:
    return [Found(request, How.GUESS) for request in requests]


def spares(*requests: Any, wishes: str = "") -> list[Found]:
    return [Found(request, How.SPARE, wishes=wishes) for request in requests]


def wished(wish: str, options: Mapping[str, Any], how: How = How.SAID) -> Finds:
    """`options` are under the wishes that ask for them. Where the wish is unclear, the first is guessed."""
    is_unclear = wish not in (*" ".join(options).split(), "keep", "like")
    for at, (wishes, request) in enumerate(options.items()):
        otherwise = How.GUESS if is_unclear and at == 0 else How.SPARE
        yield Found(request, how if wish in wishes.split() else otherwise, wishes=wishes)


@dataclass(frozen=True)
class Reader:
    rules: Callable[[Clause], Iterable[Found]]
    topics: Mapping[str, str]
    """For each kind of term that says something, the actions that account for it."""
    answer: Callable[[Clause], str]
    """Empty for a question about nothing that it knows. That gets the `overview` and the `questions`."""
    overview: str
    questions: Sequence[str]
    sentence: Callable[[Any], str]
    usual: Sequence[Found]
    """The last to fill up the buttons."""

    def read(self, clauses: Sequence[Clause], suggests: bool) -> Reading[Any]:
        """With `suggests`, a message that asks for nothing known still gets buttons."""
        sure: dict[object, Found] = {}
        doubts: list[list[Found]] = []
        answers, spare, reasons, is_unmet = [], [], [], False
        for clause, following in zip_longest(clauses, clauses[1:]):
            every = sorted(self.rules(clause), key=lambda each: each.how.value >= How.GUESS.value)
            spare += every
            found = [each for each in every if each.how != How.SPARE]
            # "My coach says four days" may be a request, and "my wife is vegan" none.
            # A bare "no" takes back what stands before it: "harder? no".
            is_taken_back = bool(following and following.kinds <= {Kind.NOT, Own.NO})
            if is_of_another(clause) or is_taken_back:
                own = [each for each in found if each.how == How.HEALTH and not is_of_another(clause)]
                found = own + [each._replace(how=How.GUESS) for each in found if each.how != How.HEALTH]
            is_whole = self._is_whole(clause, found, clauses)
            if _asks(clause, found, is_whole) and not is_taken_back:
                is_about_something = len(clause.terms) > len(clause.unknown) or len(clauses) == 1
                answers += [self.answer(clause)] * is_about_something
                doubts.append(_meant_by_a_question(clause, found))
                found = [each for each in found if each.how == How.HEALTH and not clause.has_question_mark]
            else:
                is_unmet |= not found and clause.has(Kind.MORE, Kind.LESS, Own.SWAP) and _is_vague(clause)
            if clause.joint == Kind.BECAUSE or (clause.has(Kind.HAS) and not clause.has(Kind.PUT)):
                reasons += [each for each in found if each.how == How.VAGUE]
            for each in found:
                is_step_after_figure = each.how == How.VAGUE != sure.get(each.subject, each).how
                if each.how == How.HEALTH or (is_whole and not is_step_after_figure):
                    sure[each.subject] = each
            if not is_whole and (clause.joint != Kind.BECAUSE or not sure):
                doubts.append([each for each in found if each.how != How.HEALTH])
        waiting = _waiting(list(sure.values()), list(chain(*doubts)), reasons)
        requests = tuple(each.request for each in sure.values() if each not in waiting)
        offered = self._likeliest([*([each] for each in waiting), *doubts], requests)
        done = {each.subject for each in sure.values() if each not in waiting}
        spare = [each for each in spare if isinstance(each.request, str) or each.subject not in done]
        is_lost = bool(answers) and not any(answers)
        remark = self.overview if is_lost else " ".join(dict.fromkeys(filter(None, answers)))
        if offered or is_lost or (suggests and (is_unmet or not (requests or remark))):
            is_clear = offered and (requests or remark) and not (is_unmet or is_lost)
            most = max(len(offered), 2) if is_clear else MOST_CHOICES
            offered += [*self.questions * is_lost, *self._worded(_by_lean(spare, clauses), requests)]
            # Where all the words are known, little else can have been meant.
            if len(set(offered)) < 2 or any(clause.unknown for clause in clauses):
                offered += self._worded(_by_lean(self.usual, clauses), requests)
            offered = list(dict.fromkeys(offered))[:most]
            if not (requests or remark or any(doubts) or any(_objects(each, spare) for each in clauses)):
                offered[MOST_CHOICES - 1 :] = [_("Approve")]
        is_met = requests or (remark and not is_lost)
        question = _("Anything else?") if is_met else _("I have changed nothing. Do you mean one of these?")
        choices = first_choices(map(Choice.saying, offered))
        return Reading(requests, choices, question if choices else "", remark)

    def _is_whole(self, clause: Clause, found: Sequence[Found], clauses: Sequence[Clause]) -> bool:
        """Every word is known, and whatever it speaks of is part of a request."""
        actions = {each.request.action for each in found}
        is_plain = not (clause.unknown or clause.is_conditional or clause.has(Kind.PAST, *OTHERS))
        is_plain &= actions.isdisjoint(_SWEEPING) or _is_asked_for(clause, clauses)
        topics = (self.topics[kind].split() for kind in clause.kinds & self.topics.keys())
        return is_plain and all(map(actions.intersection, topics)) and all(e.how != How.GUESS for e in found)

    def _worded(self, found: Iterable[Found], done: Sequence[Any]) -> list[str]:
        left = (each for each in found if each.request not in done)
        return [
            each.request if isinstance(each.request, str) else each.wording or self.sentence(each.request)
            for each in left
        ]

    def _likeliest(self, doubts: Sequence[Sequence[Found]], done: Sequence[Any]) -> list[str]:
        """The first button carries the likeliest reading of every clause."""
        firsts = ([each for each in found if each.how != How.GUESS] or found[:1] for found in doubts)
        together = self._worded({each.subject: each for each in chain(*firsts)}.values(), done)
        singly = self._worded(chain(*doubts), done)
        return list(dict.fromkeys([". ".join(together)] * (len(together) > 1) + singly))


def _asks(clause: Clause, found: Sequence[Found], is_whole: bool) -> bool:
    """ "Can we do 3 days?" is a request, and "3 days is enough?" a question."""
    is_put = clause.has(Kind.PUT, *_CHANGING) and "wonders" not in clause.values(Kind.PUT)
    is_a_request = found and (is_put or (is_whole and not clause.has(Kind.NOT)))
    return clause.is_question or (clause.has_question_mark and not is_a_request)


def _meant_by_a_question(clause: Clause, found: Sequence[Found]) -> list[Found]:
    """ "Is there a shorter one?" and "what I want is strength" may be requests too."""
    may_be_a_wish = set(clause.values(Kind.ASK)) <= {"whether"} or not clause.has_question_mark
    is_put = clause.has(Kind.PUT) or (clause.has(Kind.NOT) and not clause.has_question_mark)
    return [each for each in found if may_be_a_wish and (each.how != How.GUESS or is_put)]


def _is_vague(clause: Clause) -> bool:
    return bool(clause.unknown) or clause.has(Kind.IT)


def _objects(clause: Clause, spare: Sequence[Found]) -> bool:
    """ "No complaints" does not, and "no squats" does."""
    if spare and clause.has(Kind.NOT, Own.DROP, Own.SWAP):
        return True
    return clause.joint == Kind.BUT or clause.has(Kind.MORE, Kind.LESS, Own.EXCESS, Own.SHORTFALL, Own.PAIN)


def _is_asked_for(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """A place or a goal that is only named counts where nothing else in the message is unread."""
    if wonders(clause):
        return clause.has(*_CHANGING)
    is_told = clause.has(*_CHANGING, Kind.PUT, Kind.HAS, Kind.SUBJECT, Kind.NOT, Own.AIM, Own.ONLY)
    return is_told or not any(each.unknown for each in clauses if each.joint != Kind.BECAUSE)


def _waiting(sure: Sequence[Found], doubts: Sequence[Found], reasons: Sequence[Found]) -> list[Found]:
    """What was read whole, and is still only offered."""
    figures = {each.subject for each in doubts if each.how != How.VAGUE}
    actions = {each.request.action for each in doubts}
    entwined = {one for pair in _ENTWINED for one, other in (pair, pair[::-1]) if other in actions}
    # A step would forestall the figure that another clause may give.
    waiting = [each for each in sure if each.how == How.VAGUE and each.subject in figures]
    waiting += [each for each in sure if each.request.action in entwined]
    # "I have less time" may only say why.
    has_more = any(each not in (*reasons, *waiting) for each in sure)
    return [each for each in sure if each in waiting or (has_more and each in reasons)]


def _by_lean(found: Sequence[Found], clauses: Sequence[Clause]) -> list[Found]:
    """What goes against the way that the message leans comes last."""
    wants_more = any(each.has(Kind.MORE, Own.SHORTFALL) and not each.has(Kind.NOT) for each in clauses)
    wants_less = any(each.has(Kind.LESS, Own.EXCESS, Own.DROP, Kind.NOT) for each in clauses)
    against = set() if wants_more == wants_less else {"less", "drop"} if wants_more else {"more"}
    return sorted(found, key=lambda each: not against.isdisjoint(each.wishes.split()))
