"""From what each clause may ask of a programme or a diet plan, to what is done and what is offered.

A rule says what its term was asked to do, and lists whatever else is commonly wished of it. So a message
that no rule can read still gets the buttons of the things that it names.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
_ENTWINED = {"location": "equipment", "equipment": "location", "dislikes": "diet", "diet": "dislikes"}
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


@dataclass
class _Heard:
    sure: dict[object, Found] = field(default_factory=dict)
    """By subject."""
    reasons: list[Found] = field(default_factory=list)
    """Those of `sure` that may only say why: "I have less time"."""
    doubts: list[list[Found]] = field(default_factory=list)
    """By clause."""
    spare: list[Found] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    is_unmet: bool = False
    """A clause wants more, less or another of something that was not read."""

    def take(self, found: Iterable[Found], clause: Clause) -> None:
        is_a_reason = clause.joint == Kind.BECAUSE or (clause.has(Kind.HAS) and not clause.has(Kind.PUT))
        for each in found:
            if each.how != How.VAGUE or self.sure.get(each.subject, each).how == How.VAGUE:
                self.sure[each.subject] = each
                self.reasons += [each] * (is_a_reason and each.how == How.VAGUE)

    def hold_back(self) -> None:
        """Some of what was read whole is still only offered."""
        doubts, sure = list(chain(*self.doubts)), self.sure.values()
        figures = {each.subject for each in doubts if each.how != How.VAGUE}
        entwined = {_ENTWINED.get(each.request.action) for each in doubts}
        # A step would forestall the figure that another clause may give.
        held = [each for each in sure if each.how == How.VAGUE and each.subject in figures]
        held += [each for each in sure if each.request.action in entwined]
        if any(each not in (*self.reasons, *held) for each in sure):
            held += [each for each in sure if each in self.reasons and each not in held]
        self.doubts[:0] = [[self.sure.pop(each.subject)] for each in held]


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
        heard = _Heard()
        for clause, following in zip_longest(clauses, clauses[1:]):
            self._hear(clause, following, clauses, heard)
        heard.hold_back()
        requests = tuple(each.request for each in heard.sure.values())
        is_lost = bool(heard.answers) and not any(heard.answers)
        remark = self.overview if is_lost else " ".join(dict.fromkeys(filter(None, heard.answers)))
        is_met = bool(requests or remark) and not is_lost
        offered = self._likeliest(heard.doubts, requests) + list(self.questions) * is_lost
        if offered or (suggests and (heard.is_unmet or not is_met)):
            most = max(len(offered), 2) if is_met and not heard.is_unmet else MOST_CHOICES
            offered = self._filled(offered, heard, clauses)[:most]
            objects = any(heard.doubts) or any(_objects(each, heard.spare) for each in clauses)
            if not (requests or remark or objects):
                offered[MOST_CHOICES - 1 :] = [_("Approve")]
        question = _("Anything else?") if is_met else _("I have changed nothing. Do you mean one of these?")
        choices = first_choices(map(Choice.saying, offered))
        return Reading(requests, choices, question if choices else "", remark)

    def _hear(self, clause: Clause, after: Clause | None, clauses: Sequence[Clause], heard: _Heard) -> None:
        every = sorted(self.rules(clause), key=lambda each: each.how in (How.GUESS, How.SPARE))
        heard.spare += every
        health = [each for each in every if each.how == How.HEALTH and not is_of_another(clause)]
        found = [each for each in every if each.how not in (How.SPARE, How.HEALTH)]
        # A bare "no" takes back what stands before it: "harder? no".
        is_taken_back = bool(after and after.kinds <= {Kind.NOT, Own.NO})
        # "My coach says four days" may be a request, and "my wife is vegan" none.
        if is_of_another(clause) or is_taken_back:
            found = [each._replace(how=How.GUESS) for each in found]
        is_whole = self._is_whole(clause, [*health, *found], clauses)
        if _asks(clause, [*health, *found], is_whole) and not is_taken_back:
            is_about_something = len(clause.terms) > len(clause.unknown) or len(clauses) == 1
            heard.answers += [self.answer(clause)] * is_about_something
            heard.doubts.append(_meant_by_a_question(clause, [*health, *found]))
            heard.take(health * (not clause.has_question_mark), clause)
            return
        heard.take(health + found * is_whole, clause)
        if not is_whole and (clause.joint != Kind.BECAUSE or not heard.sure):
            heard.doubts.append(found)
        if clause.has(Kind.MORE, Kind.LESS, Own.SWAP) and clause.has(Kind.WORD, Kind.IT):
            heard.is_unmet |= not (health or found)

    def _filled(self, offered: list[str], heard: _Heard, clauses: Sequence[Clause]) -> list[str]:
        left = [
            each for each in heard.spare if isinstance(each.request, str) or each.subject not in heard.sure
        ]
        done = [each.request for each in heard.sure.values()]
        offered = offered + self._worded(_by_lean(left, clauses), done)
        # Where all the words are known, little else can have been meant.
        if len(set(offered)) < 3 or any(clause.unknown for clause in clauses):
            offered += self._worded(_by_lean(self.usual, clauses), done)
        return list(dict.fromkeys(offered))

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


def _by_lean(found: Sequence[Found], clauses: Sequence[Clause]) -> list[Found]:
    """What goes against the way that the message leans comes last."""
    wants_more = any(each.has(Kind.MORE, Own.SHORTFALL) and not each.has(Kind.NOT) for each in clauses)
    wants_less = any(each.has(Kind.LESS, Own.EXCESS, Own.DROP, Kind.NOT) for each in clauses)
    against = set() if wants_more == wants_less else {"less", "drop"} if wants_more else {"more"}
    return sorted(found, key=lambda each: not against.isdisjoint(each.wishes.split()))
