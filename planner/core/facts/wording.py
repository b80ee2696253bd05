"""A message in terms, and whom each is about. `core.language.clauses` judges what is asked or denied."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from planner.core.facts.statements import Stance, Who
from planner.core.foods.avoid import read_avoid
from planner.core.language.clauses import Clause, Role, split_clauses
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, Token, load_phrases, tokenise
from planner.core.text import fold

OF_CONDITIONS = ("condition", "condition_hint", "ending", "concern")
CUES = ("allergic", "diagnosis", "cannot_eat", "symptom", "ailing", "free", *OF_CONDITIONS)
PEOPLE = ("name", "self", "someone", "outsider", "partner", "child", "children")
VERBS = ("verb", "own_verb", "their_verb")
LINKS = ("filler", "to", "number", "colon", "dash", *VERBS)
"""All that may stand between a person and a fact without changing what is said."""
OPENERS = ("because", "when", "if", "asking", "whether")
BREAKS = ("", "stop", "question", "comma", "but", "only", *OPENERS)
_SHARED = {
    "ended": Kind.NOT, "only": Kind.BUT, "asking": Kind.ASK, "whether": Kind.ASK, "symbol": Kind.WORD,
    "polite": "aside",
}  # fmt: skip
_ITEMS = ("word", "other")
_ROLES = dict.fromkeys((*_ITEMS, *CUES, "nonfood"), Role.THING)
# A "no" is not trusted past one of these: "no nuts I'm allergic".
_BARRIERS = (*PEOPLE, "and", "causes", "unreal", "nonfood", "day", "days", "aside")
_AFTER_A_LIST = ("or", "stop", "question", "but", *PEOPLE)
_LISTED = {*CUES, "word", "filler", "and", "or", "comma"}
_NOR = ("neither", "nor", "ni")
_SPANISH_VERBS = ("soy", "estoy", "tengo", "es", "esta", "tiene")
_NOTHING = Term("", "", 0, 0)
_REPLIES = ("nope", "nah")
_TAGS = ("ok", "okay", "remember", "vale")
_THINGS = ("problem", "issue", "thing", "trouble", "condition", "concern", "problema", "condicion")
_SUBJECTS = ("i", "me")
_OBJECTS = ("me", "le", "my", "his", "her", "su", "mi")
_BARE_SELF = ("i", "me", "yo")
_OF_A_PERSON = {"is", "has", "cant", "es", "tiene"}
_PLURALS = ("are", "have", "son", "somos", "tienen", "tenemos")


class Wording:
    def __init__(self, text: str, names: Mapping[int, str]) -> None:
        self.text = text
        # Slips are listed, not guessed: "alegría" and "dietética" are a slip away from an illness.
        phrases = load_phrases("common", "conditions", "facts")
        self.terms: list[Term] = []
        for term in phrases.match(_with_names(text, names), typos=False):
            if term.kind == "except":  # "But not" both ends a clause and denies the next.
                self.terms.append(Term("but", "", term.start, term.start))
            self.terms.append(term._replace(kind="not") if term.kind == "except" else term)
        self._is_spanish = any(
            term.value == "es" or re.search("(celiac|diabetic)[oa]", self.typed(at))
            for at, term in enumerate(self.terms)
        )
        self.terms = [term._replace(kind=self._kind_in_context(at)) for at, term in enumerate(self.terms)]

    def __getitem__(self, at: int) -> Term:
        return self.terms[at] if 0 <= at < len(self.terms) else _NOTHING

    def typed(self, at: int) -> str:
        return fold(self.text[self[at].start : self[at].end])

    def _kind_in_context(self, at: int) -> str:
        word = self.typed(at)
        if word == "soy" and self._is_spanish:
            return "own_verb"
        if word.startswith("we") and re.match("we['’]re", self.text[self[at].start :], re.IGNORECASE):
            return "self"  # Without its apostrophe it is "were".
        if word == "a" and not self._is_spanish:
            return "filler"
        if word == "si":  # "Yes", with or without its accent, or else "if".
            is_yes = "í" in self.text[self[at].start : self[at].end].lower() or self[at - 1].kind == "but"
            is_yes |= (at == 0 and "?" not in self.text) or self[at + 1].kind in (*BREAKS, "to")
            return "verb" if is_yes else "if"
        if self[at].kind == "their_verb" and self[at - 1].kind in BREAKS and word in ("is", "are", "has"):
            return "whether" if self[at - 1].kind != "because" else "their_verb"  # "Is Leo allergic"
        if self[at].kind == "filler" and word in ("can", "does") and self[at + 1].kind in PEOPLE:
            return "asking"
        if self[at].kind in ("dash", "colon") and self._ends_a_refusal(at):
            return "comma"
        return "polite" if word in _REPLIES else self[at].kind

    def _ends_a_refusal(self, at: int) -> bool:
        """ "No sushi - pregnant" and "no: he's allergic", but not "non-coeliac" or "no allergies: nuts"."""
        before = self.kinds(range(self.clause(at).start, at))
        return "not" in before and before.isdisjoint(CUES) and self.text[self[at].end :][:1].isspace()

    def skip(self, at: int, step: int, kinds: Collection[str]) -> int:
        """The first place from this one on, in that direction, that holds none of these kinds."""
        while self[at].kind and self[at].kind in kinds:
            at += step
        return at

    def until(self, at: int, step: int, kinds: Collection[str] = BREAKS) -> int:
        """The first place from this one on that holds one of these kinds, or is outside the message."""
        while self[at].kind and self[at].kind not in kinds:
            at += step
        return at

    def clause(self, at: int) -> range:
        return range(self.until(at, -1) + 1, self.until(at, 1))

    def phrase(self, at: int) -> range:
        """The part of its clause between one "and" and the next."""
        return range(self.until(at, -1, (*BREAKS, "and")) + 1, self.until(at, 1, (*BREAKS, "and")))

    def kinds(self, places: range) -> set[str]:
        return {self[at].kind for at in places}

    def stance(self, first: int, last: int) -> Stance:
        """Of the fact that these terms name."""
        if self._is_asked(first):
            return "asked"
        if dismissal := self.dismissal(first, last):
            return dismissal[0]
        clause, term = self._scopes[first]
        is_listed = clause.before(term) in (Kind.OR, Kind.COMMA)
        # "Not badly allergic to nuts" is still an allergy, and "no bad allergies" is none.
        barriers = (*_BARRIERS, *(*_ITEMS, Kind.COMMA) * (not is_listed), *["degree"] * (first != last))
        ending, last_term = self._scopes[last]
        is_denied_afterwards = ending.surely_denies(last_term, barriers=[Kind.NOT])
        return "denied" if is_denied_afterwards or clause.surely_denies(term, barriers) else "stated"

    def dismissal(self, first: int, last: int) -> tuple[Stance, int] | None:
        """What "is not an issue" makes of the fact before it, and where those words end in the text.

        Whoever says "my asthma is not an issue" has asthma, and "a nut allergy is no problem" may be either.
        """
        later = [term for term in self._dismissals if term.start >= self[last].end] + [_NOTHING] * 2
        at = next((at for at, term in enumerate(later) if term.kind in ("singular", "plural", "ended")), -2)
        said, after = later[at], later[at + 1]
        between = [term.kind for term in self.terms[last + 1 :] if term.end <= said.start]
        is_listed = said.kind == "plural" and set(between[-1:]) <= set(CUES) and set(between) <= _LISTED
        owner = self.skip(first - 1, -1, ("filler",))
        is_owned = self[owner].kind in (*PEOPLE, *VERBS) and self.typed(owner) not in _BARE_SELF
        is_owned &= self.typed(owner - 1) not in ("for", "para") and said.kind != "ended"
        if is_owned or not said.kind or not (is_listed or set(between) <= {"filler", "colon", "dash"}):
            return None
        is_whole = after.kind in ("", "tail", "joint", "stop", "comma") and self.typed(first - 1) != "being"
        names_a_food = first != last or self[last].kind == "diagnosis"
        is_sure = said.kind == "ended" or (is_whole and self[owner].kind != "word" and not names_a_food)
        return "denied" if is_sure else "unsure", after.end if after.kind == "tail" else said.end

    @cached_property
    def _dismissals(self) -> list[Term]:
        return list(load_phrases("dismissals").match(tokenise(self.text), typos=False))

    @cached_property
    def _scopes(self) -> dict[int, tuple[Clause, Term]]:
        """By place, the clause of `core.language` that judges a term, and what the term is there."""
        places = {term: at for at in range(len(self.terms)) for term in self._as_shared(at)}
        clauses: list[Clause] = []
        for clause in split_clauses(list(places), self.text, _ROLES):
            # A question or a condition goes on past an "and".
            opener = clauses[-1].of(Kind.ASK, Kind.IF) if clause.joint == Kind.AND and clauses else ()
            clauses.append(replace(clause, spoken=(*opener, *clause.spoken)))
        return {places[term]: (clause, term) for clause in clauses for term in clause.terms}

    def _as_shared(self, at: int) -> Iterator[Term]:
        """What only links words is left out, and whatever opens a clause is led by a joint."""
        term, word = self[at], self.typed(at)
        is_an_object = word in _OBJECTS and self[self.skip(at - 1, -1, ("filler",))].kind in ("not", "ended")
        if (term.kind, term.value) == ("filler", "degree"):
            yield term._replace(kind="degree")
        elif term.kind in ("if", "when", "asking", "whether"):
            yield term._replace(kind=Kind.BECAUSE if term.kind == "when" else Kind.BUT)
            yield term._replace(kind=_SHARED.get(term.kind, term.kind))
        elif term.kind == "question" and term.value.endswith("¿"):
            yield from (term, term._replace(kind=Kind.ASK))
        elif term.kind in VERBS and self[at - 1].kind == "not" and word not in _SPANISH_VERBS:
            yield term  # The "no" of "alergia no tengo" reaches back, and that of "nuts never had" does not.
        elif word in _SPANISH_VERBS and term.kind in VERBS and self._opens_a_statement(at):
            yield term._replace(kind="self")  # It is its own subject, so no earlier "no" reaches past it.
        elif term.kind == "comma" and self[self.until(at, 1, _AFTER_A_LIST)].kind != "or":
            yield term._replace(kind=Kind.BUT)
        elif self.is_free_from(at):
            yield term._replace(kind="word")
        elif not (term.kind in LINKS or is_an_object or (term.kind in PEOPLE and self.typed(at - 1) in _NOR)):
            yield term._replace(kind=_SHARED.get(term.kind, term.kind))

    def _opens_a_statement(self, at: int) -> bool:
        return self[at - 1].kind in ("word", "comma", "symbol", "or") and self.typed(at - 1) not in _NOR

    def is_free_from(self, at: int) -> bool:
        """Its "sin" denies nothing."""
        return self.typed(at) == "sin" and self.typed(at + 1) in ("gluten", "lactosa")

    def _is_asked(self, at: int) -> bool:
        """A question with a statement in it asks about something else: "why eggs when Leo is allergic?"."""
        clause, words = self._scopes[at][0], self.clause(at)
        before = range(words.start, at)
        has_mark = clause.has_question_mark and self[words.stop].kind == "question"
        is_told = clause.joint == Kind.BECAUSE or self.typed(words.stop - 1) in _TAGS
        is_told &= self._has_subject_and_verb(before)
        if self[words.start - 1].kind == "comma":
            return has_mark and not is_told
        if clause.has(Kind.IF, "when") and sum(self.typed(each) in _SUBJECTS for each in before) > 1:
            return has_mark  # "If I run I get chest pain"
        if clause.has(Kind.IF):
            return True
        if clause.is_question:
            own_subject = self.skip(words.start, 1, (*PEOPLE, *VERBS))  # "Do I have", "has Leo got"
            return not self._has_subject_and_verb(range(own_subject, at))
        return not is_told and (has_mark or self.typed(words.start - 1) == "when")

    def _has_subject_and_verb(self, places: range) -> bool:
        def is_one(at: int) -> bool:
            is_joined = self.typed(at) in ("im", "ive", "hes", "shes", "my") or self[at].kind == "own_verb"
            return is_joined or (self[at].kind in PEOPLE and self[at + 1].kind in VERBS)

        return any(map(is_one, places))

    def subject(self, at: int) -> tuple[tuple[Who, ...], int]:
        """Whom the fact at this place is about, and where its clause names them."""
        clause = self.clause(at)
        place = self.until(at - 1, -1, (*PEOPLE, "own_verb", "their_verb", "stop", "question"))
        verb = self[place].kind == "their_verb"
        if verb:
            if self[place - 1].kind == "word" and not self.is_food(place - 1):
                # A name that is not a member's, unless it is "the problem is".
                is_a_thing = self.typed(place - 1) in _THINGS
                return ("self" if is_a_thing else "outsider",), place - 1
            place = self.until(place, -1, (*PEOPLE, "stop", "question"))
        elif self[place].kind == "own_verb":
            person = self.skip(place - 1, -1, ("filler", "not", "ended"))  # "Leo does not have"
            is_theirs = self.typed(place) == "have" and self[person].kind in PEOPLE
            place = person if is_theirs or self[person].kind == "self" else place
        after = self.until(at, 1, (*BREAKS, "name"))
        if (
            self[after].kind == "name"
            and self.typed(after - 1) in ("for", "a", "para")
            and place not in clause
        ):
            return (int(self[after].value),), at
        if self[place].kind not in (*PEOPLE, "own_verb"):
            is_named = self[at - 1].kind == "word" and re.search("['’]s$", self.text[: self[at - 1].end])
            return ("outsider",) if is_named else (self._last_named(at) if verb else "self",), at
        group = list(self._group(place))
        return tuple(dict.fromkeys(self._who(each) for each in reversed(group))), group[-1]

    def _group(self, at: int) -> Iterator[int]:
        """ "Leo, Zoe and I", backwards. In "cook for Leo and I'm allergic" there is no group."""
        yield at
        is_plural = self.typed(self.skip(at + 1, 1, ("filler",))) in _PLURALS
        is_plural |= self[at + 1].kind in ("cannot_eat", "filler") and self[at].kind == "name"
        while is_plural and self[at - 1].kind in ("and", "comma") and self[at - 2].kind in PEOPLE:
            at -= 2
            yield at

    def _who(self, at: int) -> Who:
        kind = self[at].kind
        if kind == "name":
            return int(self[at].value)
        if kind == "someone":
            return self._last_named(at)
        if (
            kind in ("child", "partner")
            and self[at - 1].kind in ("outsider", "name")
            and self.typed(at - 1).endswith("s")
        ):
            return "outsider"  # "My sister's son"
        return "self" if kind == "own_verb" else kind

    def _last_named(self, at: int) -> Who:
        place = self.until(at - 1, -1, set(PEOPLE) - {"self", "someone"})
        return self._who(place) if self[place].kind else "someone"

    def extent(self, first: int, last: int, named_at: int) -> tuple[int, int]:
        """Where these terms start and end in the text, with the subject and the small words around them."""
        small = (*LINKS, *PEOPLE, "not", "ended", "causes")
        start = self.skip(first - 1, -1, set(small) - {"number"}) + 1
        if named_at < start and self.kinds(range(named_at, start)) <= {*small, "and", "comma"}:
            start = named_at
        end = self.skip(last + 1, 1, ("filler", "to", "ended")) - 1
        _stance, dismissed_until = self.dismissal(first, last) or (None, 0)
        return self[start].start, max(self[end].end, dismissed_until)

    def is_food(self, at: int) -> bool:
        return self[at].kind in ("word", "symbol") and read_avoid(self.typed(at)).understood


def _with_names(text: str, names: Mapping[int, str]) -> list[Token]:
    """A member's name becomes a token of the kind "name", whose text is their id."""
    parts = {member: [token.text for token in tokenise(name)] for member, name in names.items()}
    tokens, found = tokenise(text), []
    while tokens:
        token = tokens.pop(0)
        word, after = re.sub("['’]s$", "", text[token.start : token.end]), [each.text for each in tokens]
        ids = [each for each in parts if parts[each][:1] == [fold(word)] and fold(word) not in _BARE_SELF]
        # Someone may be called Olive, and "allergic to olive oil" is not about her.
        is_a_name = word.istitle() or fold(word) != token.text or _OF_A_PERSON.intersection(after[:1])
        if ids and (is_a_name or not read_avoid(word).understood):
            in_full = [each for each in ids if (rest := parts[each][1:]) and after[: len(rest)] == rest]
            for _part in parts[in_full[0]][1:] if in_full else ():
                token = token._replace(end=tokens.pop(0).end)
            ids = in_full or ids
            token = token._replace(kind="name" if len(ids) == 1 else "outsider", text=f"{ids[0]:04}")
        found.append(token)
    return found
