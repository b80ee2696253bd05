"""A message in terms: its clauses, which of them ask or deny, and whom each is about."""

import re
from collections.abc import Collection, Iterator, Mapping

from planner.core.facts.statements import Stance, Who
from planner.core.foods.avoid import read_avoid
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
        return "polite" if word in _REPLIES else self[at].kind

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
        return "denied" if self._is_denied(first) or self._is_denied_afterwards(last) else "stated"

    def _is_asked(self, at: int) -> bool:
        """ "Why eggs, when Leo is allergic?" asks about something else."""
        clause = self.clause(at)
        opener, closer = self[clause.start - 1], self[clause.stop]
        speakers = [each for each in range(clause.start, at) if self.typed(each) in _SUBJECTS]
        if opener.kind in ("if", "when") and len(speakers) > 1 and closer.kind != "question":
            return False  # "If I run I get chest pain"
        if opener.kind == "if":
            return True
        says_so = self._has_subject_and_verb(range(clause.start, at))
        if opener.kind in ("asking", "whether"):
            own_subject = self.skip(clause.start, 1, (*PEOPLE, *VERBS))  # "Do I have", "has Leo got"
            return not self._has_subject_and_verb(range(own_subject, at))
        if says_so and (opener.kind in ("because", "when") or self.typed(clause.stop - 1) in _TAGS):
            return False
        return opener.value == "¿" or closer.value.startswith("?") or self.typed(clause.start - 1) == "when"

    def _has_subject_and_verb(self, places: range) -> bool:
        def is_one(at: int) -> bool:
            is_joined = self.typed(at) in ("im", "ive", "hes", "shes", "my") or self[at].kind == "own_verb"
            return is_joined or (self[at].kind in PEOPLE and self[at + 1].kind in VERBS)

        return any(map(is_one, places))

    def _is_denied(self, at: int) -> bool:
        """A "not" reaches over a list, and stops at a new subject, as in "no nuts I'm allergic"."""
        sentence_end = self.until(at, 1, ("stop", "question", "but", *PEOPLE))
        in_list = self[at - 1].kind == "or" or (
            self[at - 1].kind == "comma" and "or" in self.kinds(range(at, sentence_end))
        )
        over = {*LINKS, *CUES, "or", *(("comma", "word", "other") if in_list else ())}
        before = self.skip(at - 1, -1, over)
        if self.typed(before) in _OBJECTS:  # "No me da alergia", "I've outgrown my allergy"
            before = self.skip(before - 1, -1, ("filler",))
        if self[before].kind in PEOPLE and self.typed(before - 1) in ("neither", "nor", "ni"):
            return True
        is_a_reply = self[before + 1].kind == "comma"
        return self[before].kind in ("not", "ended") and not is_a_reply

    def _is_denied_afterwards(self, at: int) -> bool:
        """ "Allergies: none", "my pregnancy is over"."""
        after = self.skip(at + 1, 1, ("colon", "dash", "filler"))
        return (
            self[after].kind in ("not", "ended") and self[self.skip(after + 1, 1, ("filler",))].kind in BREAKS
        )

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
        return self[start].start, self[end].end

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
