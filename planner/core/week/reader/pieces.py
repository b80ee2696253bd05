"""Cutting a message into pieces that each ask one thing.

An "and" may join two requests, two days or two foods. So the message is cut at every joint, and the
pieces that cannot stand alone are put back with their neighbours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from planner.core.week.reader.terms import DAYS, LINKS, PLACES, WISHES, kinds
from planner.core.words.phrases import Term, values

_JOINTS = frozenset({"stop", "question", "comma", "and", "or", "but", "so", "because", "dash"})
_SENTENCE_ENDS = frozenset({"stop", "question"})
_GLUE = LINKS | {"and", "or", "comma", "colon", "dash", "too", "also", "except"}
# Nobody asks one thing in more terms than this. Leaving such a piece unread keeps the work linear.
_LONGEST = 60
_ABSENCES = frozenset({"out", "eat_out", "away", "empty"})
_WEAK_VERBS = frozenset({"put", "like", "eat"})


@dataclass
class Piece:
    joint: Term
    """What stands before it."""
    terms: list[Term] = field(default_factory=list)
    is_question: bool = False
    is_doubtful: bool = False
    """It hangs on an "if", or is too long to be one request: nothing in it is carried out."""

    def holds_only(self, wanted: frozenset[str] | set[str]) -> bool:
        found = kinds(self.terms) - _GLUE
        return bool(found) and found <= wanted

    def edge(self, side: int) -> str:
        """The kind of its first (0) or last (-1) telling term."""
        return ([term.kind for term in self.terms if term.kind not in _GLUE] or [""])[side]

    def take(self, other: "Piece") -> None:
        self.terms += [other.joint, *other.terms]


def pieces_of(terms: Sequence[Term]) -> list[Piece]:
    pieces: list[Piece] = []
    for sentence in _sentences(terms):
        for piece in (part for joined in _rejoined(sentence) for part in _unrun(joined)):
            if "retract" not in kinds(piece.terms):
                pieces.append(piece)
            elif pieces:
                pieces.pop()
    return pieces


def _sentences(terms: Sequence[Term]) -> Iterator[list[Piece]]:
    sentence = [Piece(Term("stop", "", 0, 0))]
    for at, term in enumerate([*terms, Term("stop", "", 0, 0)]):
        current = sentence[-1]
        if term.kind in _SENTENCE_ENDS:
            has_if = any("if" in kinds(piece.terms) and len(piece.terms) > 1 for piece in sentence)
            for piece in sentence:
                piece.is_question, piece.is_doubtful = term.kind == "question", has_if
            yield [piece for piece in sentence if piece.terms]
            sentence = [Piece(term._replace(kind="stop"))]
        elif (
            term.kind == "except"
            and "like" in values(current.terms, "verb")
            and "not" not in kinds(current.terms)
        ):
            # "All good except Monday" asks for a change to Monday.
            sentence.append(Piece(term._replace(kind="but"), [term._replace(kind="verb", value="change")]))
        elif term.kind in _JOINTS and not (
            term.kind == "dash" and current.edge(-1) in PLACES and _names_day(terms, at + 1)
        ):
            if current.terms:
                sentence.append(Piece(term))
            elif term.kind != "comma" and current.joint.kind != "stop":
                current.joint = term
        else:
            current.terms.append(term)


def _names_day(terms: Sequence[Term], at: int) -> bool:
    return at < len(terms) and terms[at].kind == "day"


def _rejoined(sentence: list[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for at, piece in enumerate(sentence):
        before = joined[-1] if joined else None
        if before and len(before.terms) > _LONGEST:
            before.take(piece)
        elif before and _is_exception(before, piece):
            before.terms += [
                piece.joint._replace(kind="except"),
                *(t for t in piece.terms if t.kind != "not"),
            ]
        elif before and _continues(before, piece, sentence[at + 1 : at + 8]):
            before.take(piece)
        else:
            joined.append(piece)
    return joined


def _is_exception(before: Piece, piece: Piece) -> bool:
    """ "Everything but Monday", or "vegetarian dinners, not Sunday"."""
    if piece.joint.kind == "but" and piece.holds_only(PLACES):
        return True
    if piece.joint.kind == "but" and before.edge(-1) in ("everything", "days") and piece.holds_only({"food"}):
        return True
    is_denial = (
        piece.edge(0) == "not" and piece.holds_only(DAYS | {"not"}) and bool(kinds(piece.terms) & DAYS)
    )
    return is_denial and piece.joint.kind != "because"


def _continues(before: Piece, piece: Piece, later: Sequence[Piece]) -> bool:
    joint = piece.joint.kind
    if joint in ("because", "so", "but"):
        return False
    if piece.terms[0].kind == "except":
        return True
    if before.holds_only(PLACES | {"not"}) and joint in ("and", "or") and piece.edge(0) in PLACES:
        # "No breakfast and dinner out" is two requests.
        return not (kinds(before.terms) >= {"not", "meal"} and _ABSENCES & set(values(piece.terms, "verb")))
    if before.edge(-1) == "guests" and piece.holds_only({"number", "it", "more"}):
        return True
    if before.holds_only(PLACES):
        return "is" not in kinds(piece.terms[:1]) or joint != "comma"
    if before.holds_only({"member", "someone"}):
        return piece.edge(0) in ("member", "someone", "subject")
    if piece.holds_only(PLACES):
        return not (joint == "comma" and _opens_a_list(later) and kinds(before.terms) & PLACES)
    if before.edge(-1) in PLACES and piece.edge(0) in PLACES:
        # "Change Monday and Tuesday to fish" has one verb and one wish.
        is_open = (
            set(values(before.terms, "verb")) <= {"put", "change", "swap"}
            and not kinds(before.terms) & WISHES
        )
        is_rest = not values(piece.terms, "verb") or set(values(piece.terms, "verb")) <= {"swap", "empty"}
        is_list = joint != "comma" or _opens_a_list([piece, *later])
        if (
            is_open
            and is_rest
            and is_list
            and "verb" in kinds(before.terms)
            and "is" not in kinds(piece.terms)
        ):
            return True
        return (
            piece.holds_only(PLACES | {"verb"})
            and values(piece.terms, "verb") in (["keep"], ["empty"])
            and ("keep" in values(before.terms, "verb"))
        )
    return before.edge(-1) in WISHES | {"free"} and _adds_a_wish(before, piece, later)


def _opens_a_list(later: Sequence[Piece]) -> bool:
    """Whether more days follow, and then what is asked of them: "... and Wednesday vegetarian"."""
    rest = next((piece for piece in later if not piece.holds_only(PLACES)), None)
    return rest is not None and rest.joint.kind == "and" and rest.edge(0) in PLACES


def _adds_a_wish(before: Piece, piece: Piece, later: Sequence[Piece]) -> bool:
    """ "No fish or eggs on Monday" and "quick and light" are one request."""
    if (
        piece.edge(0) not in WISHES
        or piece.terms[0].value == "more_vegetables"
        or kinds(piece.terms) & {"it", "is"}
    ):
        return False
    if kinds(before.terms) & DAYS and kinds(piece.terms) & DAYS:
        return False
    if piece.joint.kind != "comma" or "not" not in kinds(before.terms):
        return piece.joint.kind != "comma" or piece.holds_only(WISHES) or before.edge(-1) == "quality"
    # After a comma it may be what is wanted instead: "no fish, chicken please".
    return piece.holds_only(WISHES) and bool(later) and later[0].edge(0) in WISHES


def _unrun(piece: Piece) -> Iterator[Piece]:
    """Requests that were typed without a stop between them."""
    if len(piece.terms) > _LONGEST:
        yield Piece(piece.joint, piece.terms[:_LONGEST], is_doubtful=True)
        return
    for pair in _cut_into_pairs(piece.terms):
        for terms in _cut_at_openings(pair):
            joint = piece.joint if terms[0] is piece.terms[0] else Term("comma", "", 0, 0)
            yield Piece(joint, terms, piece.is_question, piece.is_doubtful)


def _cut_at_openings(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """Once a request is whole, a subject or another verb opens the next."""
    run: list[Term] = []
    seen: set[str] = set()
    last_day = max((at for at, term in enumerate(terms) if term.kind in PLACES), default=0)
    for at, term in enumerate(terms):
        is_strong = term.kind == "verb" and term.value not in _WEAK_VERBS
        opens = term.kind in ("subject", "has", "someone") or (
            at < last_day
            and (is_strong or (term.kind in ("verb", "not") and "asks" in seen and run[-1].kind in PLACES))
        )
        if (
            opens
            and seen >= {"asks", "day"}
            and run[-1].kind not in ("not", "subject", "someone", "member", "for")
        ):
            yield run
            run, seen = [], set()
        run.append(term)
        seen |= {"day"} if term.kind in DAYS else {"asks"} if is_strong or term.kind in WISHES else set()
    yield run


def _cut_into_pairs(terms: list[Term]) -> Iterator[list[Term]]:
    """ "Monday fish Tuesday pasta", or "fish Monday pasta Tuesday"."""
    telling = [
        (at, term.kind in DAYS)
        for at, term in enumerate(terms)
        if term.kind in DAYS | WISHES or term.value in _ABSENCES
    ]
    runs = [list(run) for _is_day, run in groupby(telling, lambda each: each[1])]
    is_plain = set(values(terms, "verb")) <= _WEAK_VERBS | _ABSENCES and not kinds(terms) & {
        "except",
        "instead_of",
        "has",
        "someone",
    }
    cuts = []
    if len(runs) >= 4 and len(runs) % 2 == 0 and is_plain:
        for ended, opening in zip(runs[1::2], runs[2::2], strict=False):
            cut = opening[0][0]
            while cut - 1 > ended[-1][0] and terms[cut - 1].kind not in PLACES | {"free"}:
                cut -= 1
            cuts.append(cut)
    for start, end in zip([0, *cuts], [*cuts, len(terms)], strict=True):
        yield terms[start:end]
