"""The only clause splitter, and the only scope of a negation, a question or a condition."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term


class Role(Enum):
    """What a term does in a clause. Terms of one role make a list across "and" or a comma."""

    PLACE = auto()
    PERSON = auto()
    THING = auto()
    QUALITY = auto()
    ACT = auto()
    UNKNOWN = auto()


Roles = Mapping[str, Role]
ROLES: Roles = {
    **dict.fromkeys((Kind.DAY, Kind.DAYS, Kind.WEEK, Kind.ELSEWHEN), Role.PLACE),
    **dict.fromkeys((Kind.MEMBER, Kind.SUBJECT, Kind.RELATIVE, Kind.SOMEONE, Kind.GUESTS), Role.PERSON),
    Kind.FOOD: Role.THING,
    Kind.WORD: Role.UNKNOWN,
}
SILENT = frozenset({Kind.FILLER, Kind.POLITE, Kind.THE, Kind.ARTICLE, Kind.SYMBOL, Kind.COLON, Kind.ORDINAL})

_ENDS = (Kind.STOP, Kind.QUESTION)
_LINKS = (Kind.AND, Kind.COMMA)
_BREAKS = frozenset({*_ENDS, *_LINKS, Kind.BUT, Kind.SO, Kind.BECAUSE, Kind.DASH})
_RELATIVES = ("when", "who")
_SAYING = (Role.THING, Role.QUALITY, Role.ACT)


@dataclass(frozen=True)
class Clause:
    spoken: tuple[Term, ...]
    """With articles, fillers and politeness."""
    message: str
    roles: Roles
    joint: str = Kind.STOP
    """The kind of term that leads to it: STOP for the first of a sentence."""
    has_question_mark: bool = False
    is_conditional: bool = False
    """Its sentence has an "if" or a "might"."""

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for term in self.spoken if term.kind not in SILENT)

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(term.kind for term in self.terms)

    @property
    def text(self) -> str:
        return self.typed(*self.spoken)

    @property
    def unknown(self) -> list[Term]:
        """A clause that has any has not been read whole."""
        return self.of(Kind.WORD)

    @cached_property
    def is_question(self) -> bool:
        """It asks for an answer. "Can we have fish?" and "is there anything easier?" ask for a change."""
        if self.has(Kind.SOMETHING) and set(self.values(Kind.ASK)) <= {"whether"}:
            return self.has(Kind.ASK) and not all(map(self.denies, self.of(Kind.FOOD)))
        said = (term for term in self.spoken if term.kind not in (Kind.FILLER, Kind.POLITE))
        first = next(said, None) if self.joint not in (Kind.AND, Kind.BECAUSE) else None
        if self.has(Kind.ASK) or (first and (first.kind, first.value) == (Kind.IS, "inverts")):
            return True
        return self.has_question_mark and self.has(Kind.IS, Kind.HAS) and not self.has(Kind.PUT)

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def of(self, *kinds: str) -> list[Term]:
        return [term for term in self.terms if term.kind in kinds]

    def values(self, *kinds: str) -> list[str]:
        return [term.value for term in self.of(*kinds)]

    def typed(self, *terms: Term) -> str:
        """What the person wrote from the first of these terms to the last."""
        return self.message[terms[0].start : terms[-1].end] if terms else ""

    def before(self, term: Term) -> str:
        """The kind of the term before this one, not counting silent ones. Empty for the first."""
        return self._neighbours[term][0]

    def after(self, term: Term) -> str:
        return self._neighbours[term][1]

    def denies(self, term: Term) -> bool:
        """A "no" reaches to the end of its clause, or to where something else is asked for.

        Where nothing follows it, as in "pescado no", it reaches back. Two do not cancel, since in Spanish
        they never do: "no quiero nada de pescado".
        """
        return term in self._denied

    def surely_denies(self, term: Term, barriers: Collection[str]) -> bool:
        """For health, where a doubt counts as a yes: no term of these kinds stands after the "no".

        So "no cartilage in my knee" and "I can't bend my knee" deny no knee. A list is denied whole only
        with an "or": "no injuries, asthma" may well have asthma. One reaches back only as the last word.
        """
        if not self.denies(term):
            return False
        earlier = self.terms[: self.terms.index(term)]
        nots = [at for at, each in enumerate(earlier) if each.kind == Kind.NOT]
        if not nots:
            last = self.spoken[-1]
            return self.terms[-2:] == (term, last) and last.kind == Kind.NOT and last.value != "cannot"
        between = {each.kind for each in earlier[nots[-1] :]}
        is_listed = between.isdisjoint(_LINKS) or self.has(Kind.OR)
        return is_listed and between.isdisjoint(barriers) and earlier[nots[-1]].value != "cannot"

    def without(self, *terms: Term) -> "Clause":
        gone = set(terms)
        return replace(self, spoken=tuple(term for term in self.spoken if term not in gone))

    @cached_property
    def _neighbours(self) -> dict[Term, tuple[str, str]]:
        kinds = ["", *(term.kind for term in self.terms), ""]
        return {term: (kinds[at], kinds[at + 2]) for at, term in enumerate(self.terms)}

    @cached_property
    def _denied(self) -> frozenset[Term]:
        denied: set[Term] = set()
        opened, has_object = None, False
        for at, term in enumerate(self.terms):
            if term.kind == Kind.NOT:
                opened, has_object = at, False
            elif term.kind == Kind.FREE and at:
                denied.add(self.terms[at - 1])
            elif term.kind in (Kind.EXCEPT, Kind.INSTEAD_OF) or (
                has_object and term.kind in (Kind.MORE, Kind.SOMETHING, Kind.PUT)
            ):
                opened = None
            elif opened is not None:
                denied.add(term)
                has_object |= self.roles.get(term.kind) == Role.THING
        if opened is not None and self.terms[opened] == self.of(Kind.NOT)[0]:
            earlier, later = (_roles(part, self.roles) for part in (self.terms[:opened], self.terms[opened:]))
            # "Fish on Monday not Tuesday" denies the Tuesday alone.
            if later.isdisjoint(_SAYING) and Role.PLACE not in earlier & later:
                denied.update(self.terms[:opened])
        return frozenset(denied)


def split_clauses(terms: Sequence[Term], text: str, roles: Roles = ROLES) -> list[Clause]:
    """Cut at stops, commas and conjunctions, but not inside a list. `roles` extends `ROLES`."""
    clauses: list[Clause] = []
    for sentence, has_mark in _sentences(terms):
        parts = list(_listed(list(_parts(sentence, has_mark)), roles))
        is_conditional = any(term.kind == Kind.IF for term in sentence)
        for at, (joints, part) in enumerate(parts):
            joint = joints[-1].kind if joints else Kind.STOP
            is_last = not any(
                term.kind not in SILENT for _, later in parts[at + 1 : at + 3] for term in later
            )
            clauses.append(Clause(tuple(part), text, roles, joint, has_mark and is_last, is_conditional))
    return [clause for clause in clauses if clause.terms]


_Part = tuple[list[Term], list[Term]]
"""The terms that lead to it, and its own."""


def _sentences(terms: Sequence[Term]) -> Iterator[tuple[list[Term], bool]]:
    sentence: list[Term] = []
    is_opened = False
    for term in terms:
        if term.kind in _ENDS:
            yield sentence, is_opened or "?" in term.value
            sentence, is_opened = [], "¿" in term.value
        else:
            sentence.append(term)
    yield sentence, is_opened


def _parts(sentence: Sequence[Term], has_mark: bool) -> Iterator[_Part]:
    joints: list[Term] = []
    part: list[Term] = []
    says_something = False
    for term in sentence:
        # In "something quick when I work late", the "when" gives a reason and asks nothing.
        is_reason = term.kind == Kind.ASK and term.value in _RELATIVES and says_something and not has_mark
        if term.kind not in _BREAKS and not is_reason:
            part.append(term)
            says_something |= term.kind not in SILENT
            continue
        if says_something:
            yield joints, part
            joints = []
        joints.append(term._replace(kind=Kind.BECAUSE) if is_reason else term)
        part, says_something = [], False
    if says_something:
        yield joints, part


def _listed(parts: Sequence[_Part], roles: Roles) -> Iterator[_Part]:
    if not parts:
        return
    leading, left = parts[0]
    left_roles = _roles(left, roles)
    for at, (joints, right) in enumerate(parts[1:], start=2):
        goes_on = at < len(parts) and _listing(right, *parts[at], roles) is not None
        role = _listing(left, joints, right, roles)
        if role and _continues(role, left, left_roles - {role}, joints, right, goes_on, roles):
            left += [joints[-1], *right]
            left_roles |= _roles(right, roles)
        else:
            yield leading, left
            leading, left, left_roles = joints, right, _roles(right, roles)
    yield leading, left


def _listing(left: list[Term], joints: list[Term], right: list[Term], roles: Roles) -> Role | None:
    """The role that stands on both sides of an "and" or a comma."""
    last = next(term for term in reversed(left) if term.kind not in SILENT)
    skipped = SILENT | {Kind.OR, Kind.NUMBER} | ({Kind.AT} if roles.get(last.kind) == Role.PLACE else set())
    role = roles.get(next((term.kind for term in right if term.kind not in skipped), ""))
    is_linked = all(joint.kind in _LINKS for joint in joints) and role == roles.get(last.kind)
    # "No fish and a soup" asks for the soup.
    is_new_thing = role == Role.THING and right[0].kind == Kind.ARTICLE
    return role if is_linked and role not in (Role.ACT, Role.UNKNOWN) and not is_new_thing else None


def _continues(
    role: Role,
    left: list[Term],
    besides: set[Role],
    joints: list[Term],
    right: list[Term],
    goes_on: bool,
    roles: Roles,
) -> bool:
    """Whether the right side goes on with a list, and is no clause of its own."""
    others = _roles(right, roles) - {role}
    if joints[0].kind == Kind.COMMA and role == Role.THING:
        is_list = goes_on and not others
        return is_list or any(term.kind in (Kind.OR, Kind.COMMA) for term in (*left[-3:], *right[:3]))
    # "Swap Monday for Tuesday" is complete, and "make Friday easy" starts afresh.
    links = (b.kind in (Kind.FOR, Kind.WITH) for a, b in pairwise(left) if a.kind == Kind.DAY)
    is_new = any(term.kind == Kind.PUT for term in right) or (others and any(links))
    if Role.ACT in besides and role == Role.PLACE and is_new:
        return False
    if joints[0].kind == Kind.COMMA:
        return not (besides and others)
    has_own_act = Role.ACT in others and (
        besides - {Role.PERSON, Role.PLACE if role == Role.PERSON else None}
        or (role == Role.PLACE and any(term.kind == Kind.NOT for term in left))
    )
    # "Another breakfast and for dinner a soup" has a wish on each side.
    has_own_wish = role == Role.PLACE and Role.QUALITY in besides and Role.THING in others
    has_own_wish &= not any(term.kind in (Kind.WITH, Kind.NOT, Kind.INSTEAD_OF, Kind.FREE) for term in right)
    return not (has_own_act or has_own_wish or (besides & others) - {Role.PERSON})


def _roles(terms: Sequence[Term], roles: Roles) -> set[Role]:
    return {roles[term.kind] for term in terms if term.kind in roles}
