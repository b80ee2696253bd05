"""The fourth stage: which foods the words name, and whether any word is left unexplained."""

from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from planner.core.foods.asides import aside_places, tells_what_it_does
from planner.core.foods.book import FoodBook
from planner.core.foods.claims import claims_in
from planner.core.foods.clauses import JOINTS, Word
from planner.core.foods.english import is_english, measures_the_food
from planner.core.foods.fallback import guess_from_usda
from planner.core.foods.food import Food
from planner.core.foods.hits import Hit, bridges, by_number, is_denied
from planner.core.foods.kinds import are_alike, is_kind_of
from planner.core.foods.measures import Measure
from planner.core.foods.names import PREPARATION, SHARED_WORDS, Name, kitchen_index, respelt
from planner.core.foods.phrases import UNNAMED_ROOTS, Phrase, Phrasing
from planner.core.foods.qualifiers import (
    ANYWHERE,
    LICENCES,
    QUALIFIERS,
    is_also_a_dish,
    is_sold_flavoured,
    make_dish_together,
    may_make_dish,
    takes_any_variety,
)
from planner.core.foods.slips import with_names_respaced
from planner.core.foods.states import (
    before_cooking,
    fitted,
    in_state,
    is_measured_cooked,
    lacks_state,
    without_yield,
)
from planner.core.foods.tokens import root
from planner.core.foods.wording import ROLES, STATES

_DISHES = frozenset(map(root, ROLES["dish"]))
_CARRIERS = frozenset(map(root, ROLES["carrier"]))
_ADDING = ROLES["conjunction"] | {"with", "con"}
_PAIRING = _ADDING | {"in", "en", "on"}
_LISTING = ROLES["conjunction"] | ROLES["alternative"]
_NOT_TRAILING = PREPARATION | _DISHES
_NOT_SQUEEZED = ROLES["discarded"] | {"in", "en", "with", "con", "sin", "reserved"}
_BARE_JOINTS = ("", "and", "y", "on")
_KEPT = ROLES["kept"] | {"in", "on"}
_DENIALS = frozenset(map(root, ROLES["free"] | ROLES["without"]))
# With a flavour in its name, a food of these kinds is a dish: sesame chicken, cinnamon rolls, curry eggs.
_DISH_AISLES = ("meat", "fish", "bakery", "grains", "baking", "produce", "frozen")
_DISH_FAMILIES = frozenset({"egg", "legume"})
_HARMLESS = ANYWHERE | SHARED_WORDS | {root("choice")}
_WHOLE_UNITS = ("bunch", "head", "bulb", "stalk", "sprig", "clove")
_MOST_RESPELT = 3
_SPOONFULS_ML = 60


@dataclass(slots=True)
class Match:
    foods: list[Food] = field(default_factory=list)
    """The food that is counted, then the others that the line names."""
    doubt: str = ""
    """Set when the food is a guess, which never clears an allergen."""
    caveat: str = ""
    """A doubt about the figures alone."""
    besides: list[Food] = field(default_factory=list)
    """The foods of its other phrases, which still count when a person picks another main food."""
    qualifiers: set[str] = field(default_factory=set)
    """The everyday words that may make a dish of it, and so are part of its name."""


def match(words: list[Word], measure: Measure | None, book: FoodBook) -> Match:
    words = without_yield(words, measure)
    found = _match(words, measure, book)
    if found.foods and (uncooked := before_cooking(found.foods[0], words, measure)):
        return _match(uncooked, measure, book)
    return found


def _match(words: list[Word], measure: Measure | None, book: FoodBook) -> Match:
    if food := _by_label(words, measure, book):
        return Match([food])
    matcher = _Matcher(words, measure, book)
    found = matcher.match()
    unknown = matcher.unknown_places()
    if not found.foods and (food := _unnamed(words, unknown, book)):
        return Match([food])
    doubtful = range(len(words)) if found.doubt == "compound" else unknown
    if doubtful and (respaced := with_names_respaced(words, doubtful)) != words:
        second = _Matcher(respaced, measure, book)
        if second.match().foods and not second.unknown_places():
            return second.found
    if not unknown:
        return found
    clause = matcher.main.clause if matcher.main else words[unknown[0]].clause
    unknown = [place for place in unknown if words[place].clause == clause]
    mended = list(words)
    for place in unknown[:_MOST_RESPELT]:
        mended[place] = replace(words[place], root=respelt(words[place].root))
    if mended != words:
        guess = _Matcher(mended, measure, book).match()
        if guess.foods and guess.foods != found.foods:
            return replace(found, foods=guess.foods + found.foods, doubt="spelling")
    if found.foods:
        return replace(found, doubt="unknown_words")
    food = guess_from_usda(tuple(words[place].root for place in unknown))
    return Match([food], "usda") if food else found


def _by_label(words: list[Word], measure: Measure | None, book: FoodBook) -> Food | None:
    """A food's own label, commas and all, unless the amount says otherwise."""
    name = tuple(word.root for word in words)
    food = book.labelled(name)
    if food is None or words[0].bracketed or bridges(name, words, book):
        return None
    return food if fitted(food, name, measure, book) is food else None


def _unnamed(words: list[Word], unknown: list[int], book: FoodBook) -> Food | None:
    """A word that means a product only when it stands alone: "spices, to taste", "fat for deep frying"."""
    clause = next((word.clause for word in words if not word.is_unit), 0)
    name = list(takewhile(lambda word: word.clause <= clause and word.text not in JOINTS, words))
    telling = [word.root for word in name if word.root in UNNAMED_ROOTS or word.root not in _HARMLESS]
    if len(telling) != 1 or any(place >= len(name) for place in unknown):
        return None
    return book.food(UNNAMED_ROOTS.get(telling[0], ""))


def _only_describes(hit: Hit, food: Food) -> bool:
    return len(hit.name) == 1 and is_kind_of(hit.name[0], food) and hit.food.allergens <= food.allergens


def _only_flavours(other: Food, food: Food, head: Hit) -> bool:
    """Tarragon vinegar is tarragon and vinegar. Banana bread is more than banana and bread."""
    is_seasoning = other.aisle == "spices" or other.families == {other.key, "herb"}
    is_base = food.aisle in _DISH_AISLES or not _DISH_FAMILIES.isdisjoint(food.families)
    is_carrier = head.is_product or not _CARRIERS.isdisjoint(head.name) or is_sold_flavoured(food, other)
    return (is_seasoning and not is_base) or are_alike(other, food) or is_carrier


class _Matcher(Phrasing):
    def __init__(self, words: list[Word], measure: Measure | None, book: FoodBook) -> None:
        super().__init__(words, book)
        self.measure = measure
        self.found = Match()
        self.has_qualifiers = not QUALIFIERS.isdisjoint(self.roots)

    def match(self) -> Match:
        main = self.main
        if main is None:
            return self.found
        remarks = self._remarks(main)
        rest = [phrase for phrase in self.phrases if phrase.hits and phrase is not main]
        others = [self._resolve_other(phrase, main) for phrase in rest]
        besides = [*others, *self.found.foods]
        food = self._in_state(self._resolve(main, remarks), main, remarks)
        self.found.foods[:0] = [food, *others]
        self.found.besides = besides
        is_each = self.roots[0] == "each"
        added = [
            other for phrase, other in zip(rest, others, strict=True) if phrase.joint in _ADDING or is_each
        ]
        if any(other.aisle != "spices" and other.key not in (food.key, "water") for other in added):
            self.found.caveat = "several"
        paired = (other for phrase, other in zip(rest, others, strict=True) if self._is_paired(phrase, main))
        if not is_each and any(make_dish_together(food, other) for other in paired):
            self.found.doubt = self.found.doubt or "compound"
        return self.found

    def _resolve_other(self, phrase: Phrase, main: Phrase) -> Food:
        """What the food is used on still counts, but it makes no dish of the food."""
        doubt, qualifiers = self.found.doubt, set(self.found.qualifiers)
        food = self._resolve(phrase, [])
        if tells_what_it_does(phrase, main, self.words):
            self.found.doubt, self.found.qualifiers = doubt, qualifiers
        return food

    def _is_paired(self, phrase: Phrase, main: Phrase) -> bool:
        """One amount is of both foods: "200 g chicken with rice", but not "1 egg beaten with milk"."""
        between = self.words[main.hits[-1].last : phrase.hits[0].first + 1]
        is_apart = any(word.counted or word.text in ROLES["alternative"] for word in between)
        is_work = len(between) > 2 and between[0].root in PREPARATION
        return phrase.joint in _PAIRING and phrase.clause == main.clause and not (is_apart or is_work)

    def unknown_places(self) -> list[int]:
        unknown = [
            place
            for place, word in enumerate(self.roots)
            if not (self.is_explained(place) or any(is_kind_of(word, food) for food in self.found.foods[:3]))
        ]
        if not (unknown and self.main):
            return unknown
        asides = set(aside_places(self.words, self.phrases, self.main, self.found.foods[0], unknown))
        return [place for place in unknown if not (place in asides or self._is_variety(place, self.main))]

    def _is_variety(self, place: int, main: Phrase) -> bool:
        """Growers name fruit and vegetables with any word at all: "1 carnival squash"."""
        is_grown = self._describes_pieces(place, main) and takes_any_variety(self.found.foods[0])
        return is_grown and is_english(self.roots[place])

    def _describes_pieces(self, place: int, phrase: Phrase) -> bool:
        """It stands before a food that is counted, and does not say what was done to it."""
        unit = self.measure.unit if self.measure else None
        is_counted = self.measure is not None and (unit is None or unit.key in _WHOLE_UNITS)
        is_before = self.language == "en" and phrase.places[0] <= place < phrase.hits[-1].first
        return is_counted and is_before and not self.words[place].text.endswith(("ed", "ing"))

    def _remarks(self, main: Phrase) -> list[int]:
        """The words of short remarks that describe the food outright: "rice, cooked", "pasta (vegan)"."""
        remarks = []
        for clause, members in groupby(self.phrases, key=lambda phrase: phrase.clause):
            phrases = list(members)
            words = [self.words[place] for phrase in phrases for place in phrase.places]
            if phrases[0].joint or any(phrase.hits or phrase.joint not in _BARE_JOINTS for phrase in phrases):
                continue
            # A bracket before the name offers a choice: "(gluten-free) pasta".
            is_choice = any(w.text in ROLES["hedge"] or (w.bracketed and clause < main.clause) for w in words)
            is_work = any(word.root in PREPARATION and word.text not in STATES for word in words)
            is_work = is_work or any(word.text in ROLES["keeping"] for word in words)
            length = sum(word.text not in _KEPT for word in words)
            if not (is_choice or is_work) and length <= 2 * len(phrases):
                remarks += [place for phrase in phrases for place in phrase.places]
        return remarks

    def _resolve(self, phrase: Phrase, remarks: list[int]) -> Food:
        """The one food of a phrase. Any other that it names is kept for safety."""
        head = self._head(phrase.hits)
        food, used = self._refined(head, phrase, remarks)
        others = [h for h in phrase.hits if not (used.issuperset(h.name) or _only_describes(h, food))]
        self.found.foods += [hit.food for hit in others]
        noun = self.words[head.last - 1]
        food = by_number(food, noun, self.book)
        qualifiers = self._qualifiers(food, phrase, remarks) - used
        self.found.qualifiers |= qualifiers
        is_dish = qualifiers or self._is_dish(food, used, phrase) or self._has_two_meanings(used)
        if is_dish or not all(_only_flavours(hit.food, food, head) for hit in others):
            self.found.doubt = "compound"
        if used == frozenset(head.name) and not others and phrase is self.main:
            meant = fitted(food, head.name, self.measure, self.book)
            food = meant if by_number(meant, noun, self.book) is meant else food
        # A name that holds the claim knows best: non-dairy creamer has milk protein.
        unused = [place for place in phrase.places + remarks if self.roots[place] not in used]
        return self._with_claims(food, head.name, unused)

    def _head(self, hits: list[Hit]) -> Hit:
        """English ends with the noun and Spanish starts with it, unless it is the pasta of "penne pasta"."""
        head = hits[-1] if self.language == "en" and self.words[hits[-1].first].after != "of" else hits[0]
        return next((hit for hit in hits if hit is not head and _only_describes(head, hit.food)), head)

    def _refined(self, head: Hit, phrase: Phrase, remarks: list[int]) -> tuple[Food, frozenset[str]]:
        """A longer name whose words stand apart: "brown long-grain rice", "sugar (caster)"."""
        food, used = head.food, frozenset(head.name)
        places = [p for p in phrase.places if p < head.last or self.roots[p] not in _NOT_TRAILING] + remarks
        available = used.union(self.roots[place] for place in places)
        index = kitchen_index()
        names = index.names[self.language].meanings
        if len(available) == len(used) or names.get(head.name) is not food:
            return food, used
        named = [self.roots[place] for hit in phrase.hits for place in hit.places]
        denied = {self.roots[place] for place in places if is_denied(place, place + 1, self.words)}
        # The pepper of "jalapeño pepper" adds nothing, so "pickled jalapeño" says more.
        core = (
            head.name[:-1]
            if names.get(head.name[:-1]) is food and is_kind_of(head.name[-1], food)
            else head.name
        )
        for bag, name in min((index.by_word[word] for word in core), key=len):
            fits = bag <= available and bag.issuperset(core) and len(bag.union(head.name)) > len(used)
            if fits and self._in_order(name, named, phrase) and (denied.isdisjoint(bag) or bag & _DENIALS):
                food, used = names[name], bag.union(head.name)
        self.explained.update(place for place in places if self.roots[place] in used)
        return food, used

    def _in_order(self, name: Name, named: list[str], phrase: Phrase) -> bool:
        """Milk chocolate is not chocolate milk, but a breast of chicken is a chicken breast."""
        if len(phrase.hits) == 1 or self.words[phrase.hits[-1].first].after == "of":
            return True
        return [word for word in name if word in named] == [word for word in named if word in name]

    def _qualifiers(self, food: Food, phrase: Phrase, remarks: list[int]) -> set[str]:
        """The words beside the name that are not known to be harmless there: French toast, arroz negro."""
        if not self.has_qualifiers:
            return set()
        end = phrase.hits[-1].last
        # In English, what follows the name is mostly work for the cook: "2 apples baked until soft".
        own = [p for p in phrase.places if p < end or self.language == "es" or self._names_on(p, phrase)]
        is_naming = phrase is self.main or phrase.clause == self.words[0].clause
        own = [p for p in own if self.roots[p] in LICENCES or not measures_the_food(p, phrase, self.words)]
        in_name = set(own) - self.explained if is_naming else set()
        return {
            self.roots[place]
            for place in (*own, *remarks, *self._beside(phrase))
            if may_make_dish(self.roots[place], food, place in in_name, self._describes_pieces(place, phrase))
            and not is_denied(place, place + 1, self.words)
        }

    def _has_two_meanings(self, name: frozenset[str]) -> bool:
        """A spoonful of curry is the spice, and a cup may be last night's dinner."""
        unit = self.measure.unit if self.measure else None
        amount = self.measure.middle * (unit.ml or unit.about_ml or unit.g) if self.measure and unit else 0
        return is_also_a_dish(name) and not 0 < amount < _SPOONFULS_ML

    def _names_on(self, place: int, phrase: Phrase) -> bool:
        """The name may go on a little, as in "chicken Thai style", "date slice" and "beef stir fry"."""
        end = phrase.hits[-1].last
        if self.words[place].after == "of":  # "Fish of your choice".
            return False
        return place == end and (self.roots[place] not in PREPARATION or len(self.words) - end <= 2)

    def _beside(self, phrase: Phrase) -> list[int]:
        """Words across a joint that describe the same food: "black or plain pasta", "huevos al horno"."""
        at = next(at for at, other in enumerate(self.phrases) if other is phrase)
        before = self.phrases[:at][-1:] if phrase.joint in _LISTING else []
        after = [other for other in self.phrases[at + 1 : at + 2] if other.joint in ("al", "en")]
        near = (other for other in before + after if other.clause == phrase.clause and not other.hits)
        return [place for other in near for place in other.places]

    def _is_dish(self, food: Food, used: frozenset[str], phrase: Phrase) -> bool:
        """The food is only what something is made of: apple tart, batido de fresa, pollo al curry."""
        if self.language == "es" and phrase.joint == "al":
            return True
        first, last = phrase.hits[0].first, phrase.hits[-1].last
        place = last if self.language == "en" else first - 1 if self.words[first].after == "de" else None
        word = self.roots[place] if place is not None and place in phrase.places else ""
        pieces = [*food.pieces_g, *(["stick"] if food.aisle in ("produce", "spices") else [])]
        return word in _DISHES and word not in used and word not in map(root, pieces)

    def _with_claims(self, food: Food, name: Name, places: list[int]) -> Food:
        for claim, _first, _last in claims_in([self.roots[place] for place in places]):
            if claim.needs_substitute(food):
                food = claim.substitute(food, name, self.book) or food
            if claim.needs_substitute(food):
                self.found.doubt = "substitute"
            food = claim.applied_to(food)
        return food

    def _in_state(self, food: Food, main: Phrase, remarks: list[int]) -> Food:
        choice = self._other_choice(main)
        states = [
            state
            for place, word in enumerate(self.words[:choice])
            if (state := STATES.get(word.text))
            and (place <= main.places[-1] or place in remarks or self._holds_from_afar(state, place, food))
        ]
        offers_cans = any(w.is_unit and STATES.get(w.text) == "canned" for w in self.words[choice:])
        if offers_cans and not states and "legume" in food.families and self.measure and self.measure.exact:
            states = ["dry"]
        changed = in_state(food, states, self.book)
        if lacks_state(changed, states):
            self.found.caveat = "form"
        if changed is food:
            return food
        return self._with_claims(changed, main.hits[-1].name, main.places + remarks)

    def _other_choice(self, main: Phrase) -> int:
        """Where an alternative with its own amount starts. What is said from there on is said of that."""
        starts = (p.places[0] for p in self.phrases if p.places and p.joint in ROLES["alternative"])
        return next((at for at in starts if at > main.places[-1] and self.words[at].counted), len(self.words))

    def _holds_from_afar(self, state: str, place: int, food: Food) -> bool:
        """Drained and rinsed changes the food. Cooked until tender, or patted dry, does not."""
        word = self.words[place]
        if state in ("juice", "zest"):
            around = {near.text for near in self.words[max(0, place - 1) : place + 2]}
            return bool(self.measure and not self.measure.exact) and around.isdisjoint(_NOT_SQUEEZED)
        if state == "cooked":
            return is_measured_cooked(food, self.measure, self.book)
        if state == "raw":
            return "legume" in food.families
        return state in ("drained", "undrained") or (state == "canned" and word.is_unit)
