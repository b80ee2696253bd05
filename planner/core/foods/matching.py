"""The fourth stage: which foods the words name, and whether any word is left unexplained."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from planner.core.foods.book import FoodBook
from planner.core.foods.claims import CLAIMS
from planner.core.foods.clauses import Word
from planner.core.foods.fallback import guess_from_usda
from planner.core.foods.food import Food
from planner.core.foods.hits import Hit, Phrase, bridges, find_hits, is_denied, split_phrases
from planner.core.foods.kinds import are_alike, is_kind_of
from planner.core.foods.measures import Measure
from planner.core.foods.names import ANY_PLAIN, PREPARATION, kitchen_index, respelt
from planner.core.foods.states import fitted, in_state, lacks_state
from planner.core.foods.tokens import root
from planner.core.foods.wording import ROLES, STATES

_DISHES = frozenset(map(root, ROLES["dish"]))
_CARRIERS = frozenset(map(root, ROLES["carrier"]))
_LISTING = ROLES["alternative"] | ROLES["conjunction"]
_ADDING = ROLES["conjunction"] | {"with", "con"}
_NOT_TRAILING = PREPARATION | _DISHES
_MOST_RESPELT = 3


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


def match(words: list[Word], measure: Measure | None, book: FoodBook) -> Match:
    matcher = _Matcher(words, measure, book)
    found = matcher.match()
    unknown = matcher.unknown_places()
    if not unknown:
        return found
    mended = list(words)
    for place in unknown[:_MOST_RESPELT]:
        if not found.foods or words[place].clause == matcher.main.clause:
            mended[place] = replace(words[place], root=respelt(words[place].root))
    if mended != words:
        guess = _Matcher(mended, measure, book).match()
        if guess.foods and guess.foods != found.foods:
            return replace(found, foods=guess.foods + found.foods, doubt="spelling")
    if found.foods:
        return replace(found, doubt="unknown_words")
    food = guess_from_usda(
        tuple(words[p].root for p in unknown if words[p].clause == words[unknown[0]].clause)
    )
    return Match([food], "usda") if food else found


class _Matcher:
    def __init__(self, words: list[Word], measure: Measure | None, book: FoodBook) -> None:
        self.words, self.measure, self.book = words, measure, book
        self.roots = [word.root for word in words]
        self.language = kitchen_index().language(self.roots)
        self.explained: set[int] = set()
        self.main = Phrase(0, "")
        self.found = Match()

    def match(self) -> Match:
        if food := self._by_label():
            self.explained.update(range(len(self.words)))
            return Match([food])
        phrases = self._phrases()
        named = [phrase for phrase in phrases if phrase.hits]
        if not named:
            return self.found
        main = self.main = named[0]
        remarks = self._remarks(phrases, main)
        others = [self._resolve(phrase, []) for phrase in named[1:]]
        food = self._in_state(self._resolve(main, remarks), main, remarks, phrases)
        self.found.foods[:0] = [food, *others]
        self.found.besides = others
        added = [other for phrase, other in zip(named[1:], others, strict=True) if phrase.joint in _ADDING]
        if any(other.aisle != "spices" and not are_alike(other, food) for other in added):
            self.found.caveat = "several"
        return self.found

    def unknown_places(self) -> list[int]:
        return [
            place
            for place, word in enumerate(self.roots)
            if not (place in self.explained or word in ANY_PLAIN or word[:1].isdigit())
            and not is_denied(place, place + 1, self.words)
            and not any(is_kind_of(word, food) for food in self.found.foods[:3])
        ]

    def _by_label(self) -> Food | None:
        """A food's own label, commas and all, unless the amount says otherwise."""
        name = tuple(self.roots)
        food = None if bridges(name, self.words, self.book) else self.book.labelled(name)
        return food if food and fitted(food, name, self.measure, self.book) is food else None

    def _phrases(self) -> list[Phrase]:
        hits = find_hits(self.words, self.book, self.language)
        self.explained.update(place for hit in hits for place in hit.places)
        claimed = {place for _claim, first, last in CLAIMS.within(self.roots) for place in range(first, last)}
        self.explained |= claimed
        hits = [
            h for h in hits if not (claimed.issuperset(h.places) or is_denied(h.first, h.last, self.words))
        ]
        phrases = split_phrases(self.words, hits)
        self._drop_everyday_words(phrases, hits)
        for before, after in reversed(list(pairwise(phrases))):
            if after.hits and before.places and (after.joint in _LISTING or not after.joint):
                self._share_head(before, after)
        return phrases

    def _drop_everyday_words(self, phrases: list[Phrase], hits: list[Hit]) -> None:
        """ "Shells" are pasta in "shells or penne", and not in "prawns, shells removed"."""
        telling = next((hit for hit in hits if not hit.is_plain(self.language)), None)
        if telling is None:
            for phrase in phrases:
                phrase.hits = phrase.hits[-1:]
            return
        clause = self.words[telling.first].clause
        for phrase in phrases:
            listed = (
                len(phrase.places) == 1
                and phrase.joint not in ("in", "for", "into")
                and (phrase.clause <= clause or telling.food.aisle == "spices")
            )
            phrase.hits = [
                hit
                for hit in phrase.hits
                if (listed and not self.words[hit.first].is_unit and hit.name[0] not in STATES)
                or not (hit.is_plain(self.language) or self._is_part(hit, telling, phrase.clause > clause))
            ]

    def _is_part(self, hit: Hit, whole: Hit, in_remark: bool) -> bool:
        """As in "1 pepper, seeds removed" and "1 chicken, breasts halved"."""
        if not (in_remark and len(hit.name) == 1 and is_kind_of(hit.name[0], whole.food)):
            return False
        following = (word.text for word in self.words[hit.last : hit.last + 4])
        return hit.food.allergens <= whole.food.allergens or not ROLES["discarded"].isdisjoint(following)

    def _share_head(self, before: Phrase, after: Phrase) -> None:
        """The first of "chicken or beef stock" is chicken stock."""
        hit, end = after.hits[-1], before.places[-1] + 1
        if not after.joint and not (hit.first == hit.last - 1 and len(hit.name) > 1):
            return
        if after.hits[0].first != after.places[0] and not before.hits:
            return
        own = tuple(self.roots[place] for place in before.places[-3:])
        for cut in range(0 if len(after.hits) > 1 else 1, len(hit.name)):
            tail = hit.name[cut:]
            usual = own[-1] in map(root, ROLES["usual"])
            for name in [own[skip:] + tail for skip in range(len(own))] + [tail] * usual:
                if food := self.book.named(name, self.language):
                    first = end - max(1, len(name) - len(tail))
                    before.hits = [h for h in before.hits if h.last <= first] + [Hit(food, name, first, end)]
                    self.explained.update(range(first, end))
                    return
            if self.book.named(tail, self.language):
                return

    def _remarks(self, phrases: list[Phrase], main: Phrase) -> list[int]:
        """The words of short remarks that describe the food outright: "rice, cooked", "pasta (vegan)"."""
        clauses: dict[int, list[Phrase]] = {}
        for phrase in phrases:
            clauses.setdefault(phrase.clause, []).append(phrase)
        return [
            place
            for phrase, *more in clauses.values()
            if not (more or phrase.hits or phrase.joint) and len(phrase.places) <= 2
            if not any(
                self.roots[p] in PREPARATION and self.words[p].text not in STATES for p in phrase.places
            )
            for place in phrase.places
        ]

    def _resolve(self, phrase: Phrase, remarks: list[int]) -> Food:
        """The one food of a phrase. Any other that it names is kept for safety."""
        hits = phrase.hits
        head = hits[-1] if self.language == "en" and self.words[hits[-1].first].after != "of" else hits[0]
        for hit in hits:
            if hit is not head and len(head.name) == 1 and is_kind_of(head.name[0], hit.food):
                hits, head = [h for h in hits if h is not head], hit
        food, used = self._refined(head, phrase, remarks)
        for hit in hits:
            if hit is not head and not used.issuperset(hit.name) and not self._only_describes(hit, food):
                self.found.foods.append(hit.food)
                if not (
                    are_alike(hit.food, food)
                    or _CARRIERS.intersection(head.name)
                    or hit.food.aisle == "spices"
                ):
                    self.found.doubt = "compound"
        if self.language == "en" and self._is_dish(food, used, phrase):
            self.found.doubt = "compound"
        if used == frozenset(head.name) and len(hits) == 1 and phrase is self.main:
            food = fitted(food, head.name, self.measure, self.book)
        return self._with_claims(food, phrase.places + remarks)

    def _only_describes(self, hit: Hit, food: Food) -> bool:
        return len(hit.name) == 1 and is_kind_of(hit.name[0], food) and hit.food.allergens <= food.allergens

    def _refined(self, head: Hit, phrase: Phrase, remarks: list[int]) -> tuple[Food, frozenset[str]]:
        """A longer name whose words stand apart: "brown long-grain rice", "sugar (caster)"."""
        food, used = head.food, frozenset(head.name)
        places = [p for p in phrase.places if p < head.last or self.roots[p] not in _NOT_TRAILING] + remarks
        available = used.union(self.roots[place] for place in places)
        if len(available) == len(used):
            return food, used
        index = kitchen_index()
        candidates = min((index.by_word.get(word, []) for word in used), key=len)
        named = [self.roots[p] for hit in phrase.hits for p in hit.places]
        for bag, name in (
            candidates
            if self.book.food(food.key) is index.names[self.language].meanings.get(head.name)
            else ()
        ):
            if (
                len(bag) > len(used)
                and bag <= available
                and bag.issuperset(head.name)
                and self._in_order(name, named, phrase)
            ):
                food, used = index.names[self.language].meanings[name], bag
        self.explained.update(place for place in places if self.roots[place] in used)
        return food, used

    def _in_order(self, name: tuple[str, ...], named: list[str], phrase: Phrase) -> bool:
        """Milk chocolate is not chocolate milk, but a breast of chicken is a chicken breast."""
        if len(phrase.hits) == 1 or self.words[phrase.hits[-1].first].after == "of":
            return True
        return [word for word in name if word in named] == [word for word in named if word in name]

    def _is_dish(self, food: Food, used: frozenset[str], phrase: Phrase) -> bool:
        after = phrase.hits[-1].last
        word = self.roots[after] if after in phrase.places else ""
        is_piece = word in map(root, food.pieces_g) or (
            word == "stick" and food.aisle in ("produce", "spices")
        )
        return word in _DISHES and word not in used and not is_piece

    def _with_claims(self, food: Food, places: list[int]) -> Food:
        for claim, _first, _last in CLAIMS.within([self.roots[place] for place in places]):
            if claim.needs_substitute(food):
                self.found.doubt = "substitute"
            food = claim.applied_to(food)
        return food

    def _in_state(self, food: Food, main: Phrase, remarks: list[int], phrases: list[Phrase]) -> Food:
        leading = [
            p
            for phrase in phrases
            if phrase.places and phrase.places[0] <= main.places[0]
            for p in phrase.places
        ]
        close = {*leading, *remarks}
        states = [
            state
            for place, word in enumerate(self.words)
            if (state := STATES.get(word.text)) and (place in close or self._holds_from_afar(state, place))
        ]
        changed = in_state(food, states, self.book)
        if lacks_state(changed, states):
            self.found.caveat = "form"
        return food if changed is food else self._with_claims(changed, main.places + remarks)

    def _holds_from_afar(self, state: str, place: int) -> bool:
        """ "Drained and rinsed" changes the food. "Cooked until tender" and "patted dry" do not."""
        if state in ("juice", "zest"):
            return (
                self.measure is not None
                and not self.measure.exact
                and self.words[place - 1].text not in ("in", "en", "with")
            )
        return state in ("drained", "undrained") or (state == "canned" and self.words[place].is_unit)
