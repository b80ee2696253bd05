"""A line's words in phrases, each with the foods that it names."""

from dataclasses import dataclass, field
from itertools import pairwise

from planner.core.foods.book import FoodBook
from planner.core.foods.claims import claims_in
from planner.core.foods.clauses import JOINTS, Word
from planner.core.foods.food import Food
from planner.core.foods.hits import Hit, find_hits, is_denied
from planner.core.foods.kinds import is_kind_of
from planner.core.foods.names import PLAIN, PREPARATION, Name, kitchen_index
from planner.core.foods.qualifiers import PRODUCT_WORDS, product_of
from planner.core.foods.tokens import root
from planner.core.foods.wording import ROLES, STATES, UNNAMED

_LISTING = ROLES["alternative"] | ROLES["conjunction"]
_EVERYDAY = ROLES["usual"] | ROLES["everyday"]
_REMARKING = ("but", "if", "as")
UNNAMED_ROOTS = {root(word): key for word, key in UNNAMED.items()}
_FAT_G = 78
_USUAL = frozenset(map(root, ROLES["usual"]))
_PURPOSES = frozenset(map(root, ROLES["purposes"]))


@dataclass(slots=True)
class Phrase:
    """Words between two joints: "tuna in olive oil, drained" has three phrases."""

    clause: int
    joint: str
    """The word that opens it: "or", "and", "in". Empty at the start of a clause."""
    places: list[int] = field(default_factory=list)
    hits: list[Hit] = field(default_factory=list)


class Phrasing:
    def __init__(self, words: list[Word], book: FoodBook) -> None:
        self.words, self.book = words, book
        self.roots = [word.root for word in words]
        # The "de" after an amount is Spanish, whatever the food is called.
        self.language = kitchen_index().language(self.roots + [word.after for word in words[:1]])
        hits = find_hits(words, book, self.language)
        if not PRODUCT_WORDS.isdisjoint(self.roots):
            hits = self._with_products(hits)
        claimed = {place for _claim, first, last in claims_in(self.roots) for place in range(first, last)}
        self.explained = claimed.union(*(hit.places for hit in hits))
        hits = [kept for hit in hits if not claimed.issuperset(hit.places) and (kept := self._undenied(hit))]
        self.phrases = _split(words, hits)
        self._drop_everyday_words(hits)
        for before, after in reversed(list(pairwise(self.phrases))):
            if (
                after.hits
                and before.places
                and after.joint in _LISTING
                and not words[after.places[0]].counted
            ):
                self._share_head(before, after)
        named = [phrase for phrase in self.phrases if phrase.hits]
        self.main = min(named, key=lambda phrase: words[phrase.places[0]].bracketed, default=None)
        for phrase in self.phrases:
            self._complete(phrase)

    def is_explained(self, place: int) -> bool:
        word, following = self.roots[place], self.words[place + 1 : place + 2]
        return (
            place in self.explained
            or word in PLAIN[self.language]
            or word[:1].isnumeric()
            or is_denied(place, place + 1, self.words)
            or any(
                n.text in ROLES["discarded"] and n.clause == self.words[place].clause > 0 for n in following
            )
        )

    def _with_products(self, hits: list[Hit]) -> list[Hit]:
        taken = {place for hit in hits for place in hit.places}
        found = []
        for hit in hits:
            found.append(hit)
            if hit.last == len(self.words) or hit.last in taken:
                continue
            noun, word = self.words[hit.last - 1 : hit.last + 1]
            key = product_of(hit.food, word.root) if word.clause == noun.clause and not word.after else None
            if key and not is_kind_of(word.root, hit.food) and (product := self.book.food(key)):
                found.append(Hit(product, (word.root,), hit.last, hit.last + 1, is_product=True))
        return found

    def _undenied(self, hit: Hit) -> Hit | None:
        """Only the first word of a name is denied in "non-iodised salt" and "warm but not hot water"."""
        if not is_denied(hit.first, hit.last, self.words):
            return hit
        before = [word.text for word in self.words[max(0, hit.first - 2) : hit.first]]
        is_of_a_quality = (before[-1:] == ["non"] or before == ["but", "not"]) and hit.name[0] in PLAIN["en"]
        return self._hit(hit.name[1:], hit.first + 1, hit.last) if is_of_a_quality else None

    def _drop_everyday_words(self, hits: list[Hit]) -> None:
        """Shells are pasta in "shells or penne", and not in "prawns, shells removed"."""
        telling = next((hit for hit in hits if not hit.is_plain(self.language)), None)
        for phrase in self.phrases:
            if telling is None:
                phrase.hits = phrase.hits[-1:]
            else:
                phrase.hits = [hit for hit in phrase.hits if self._is_food(hit, phrase, telling)]

    def _is_food(self, hit: Hit, phrase: Phrase, telling: Hit) -> bool:
        in_remark = phrase.clause > self.words[telling.first].clause
        if hit.is_plain(self.language):
            listed = len(phrase.places) == 1 and phrase.joint not in ("for", "into")
            is_word = self.words[hit.first].is_unit or self.words[hit.first].text in STATES
            in_list = not in_remark or phrase.joint in ("or", "with") or telling.food.aisle == "spices"
            return listed and in_list and not is_word
        if not (in_remark and len(hit.name) == 1 and is_kind_of(hit.name[0], telling.food)):
            return True
        # A part of the food: "1 pepper, seeds removed", "1 chicken, breasts halved".
        following = (word.text for word in self.words[hit.last : hit.last + 4])
        return ROLES["discarded"].isdisjoint(following) and not hit.food.allergens <= telling.food.allergens

    def _share_head(self, before: Phrase, after: Phrase) -> None:
        """The first of "chicken or beef stock" is chicken stock."""
        hit, end = after.hits[-1], before.places[-1] + 1
        if after.hits[0].first != after.places[0] and not before.hits:
            return
        own = tuple(self.roots[place] for place in before.places[-3:])
        if own[-1] in hit.name or len(before.hits) > 1:  # It is whole: "chocolate or chocolate chips".
            return
        if before.hits and _stands_in_for(before.hits[0].food, hit.food):
            return
        for cut in range(0 if len(after.hits) > 1 else 1, len(hit.name)):
            tail = hit.name[cut:]
            for name in [own[skip:] + tail for skip in range(len(own))] + [tail] * (own[-1] in _USUAL):
                shared = self._hit(name, end - max(1, len(name) - len(tail)), end)
                if shared and self._replaces(shared, before):
                    return
            if self.book.named(tail, self.language) and (before.hits or self.is_explained(end - 1)):
                return

    def _replaces(self, shared: Hit, phrase: Phrase) -> bool:
        """Put it in the place of the hits that it covers, unless that splits a name or loses an allergen."""
        covered = [hit for hit in phrase.hits if hit.last > shared.first]
        if any(hit.first < shared.first or hit.food.allergens - shared.food.allergens for hit in covered):
            return False
        phrase.hits = [*phrase.hits[: len(phrase.hits) - len(covered)], shared]
        self.explained.update(shared.places)
        return True

    def _complete(self, phrase: Phrase) -> None:
        """Read a phrase's leftover words with the main food: "oil (such as canola)", "for the glaze"."""
        if self.main is None or phrase is self.main or phrase.hits:
            return
        if self._offers_the_usual(phrase, self.main):
            return
        self.explained.update(
            place
            for place in phrase.places
            if self.roots[place] in _PURPOSES and self._is_own_part(place, phrase)
        )
        left = [place for place in phrase.places if not self.is_explained(place)]
        if left == phrase.places and len(left) == 1 and self._lists_unnamed(phrase, self.main):
            return
        if 0 < len(left) <= 2 and (phrase.joint or len(self.phrases) > 2):
            own, main = tuple(self.roots[place] for place in left), self.main.hits[-1].name
            for name in (own + main[-1:], main[:1] + own):
                hit = self._hit(name, left[0], left[-1] + 1)
                if hit and self._replaces(hit, phrase):
                    return

    def _lists_unnamed(self, phrase: Phrase, main: Phrase) -> bool:
        """A word that names a food only when it stands alone does so in a list: "salt and spices"."""
        place = phrase.places[0]
        food = self.book.food(UNNAMED_ROOTS.get(self.roots[place], ""))
        if (
            food is None
            or phrase.joint not in _LISTING | {""}
            or is_kind_of(self.roots[place], main.hits[-1].food)
        ):
            return False
        return self._replaces(Hit(food, (self.roots[place],), place, place + 1), phrase)

    def _is_own_part(self, place: int, phrase: Phrase) -> bool:
        """ "The sauce will be thinner" speaks of the recipe's own sauce. "With the sauce" may not."""
        first = self.words[phrase.places[0]]
        if phrase.joint in ("for", "para"):
            return True
        if phrase.joint == "to" and (first.text in ROLES["shaping_verbs"] or self._is_verb(place, phrase)):
            return True
        if self._is_subject(place, phrase):
            return True
        if self.words[place].after != "the":
            return False
        said = [word for word in self.words[: phrase.places[0]] if word.clause == first.clause]
        is_remark = self.main is not None and phrase.clause > self.main.clause
        if phrase.joint in ("in", "on", "to"):
            # "Keep some to use in the glaze", but not "tossed in the sauce".
            is_work = any(word.root in PREPARATION for word in said[-2:])
            return is_remark and len(said) > 1 and not is_work
        return phrase.joint in _REMARKING or (is_remark and not phrase.joint and place < phrase.places[-1])

    def _is_verb(self, place: int, phrase: Phrase) -> bool:
        """ "Milk, to glaze"."""
        word = self.words[place]
        return place == phrase.places[0] and not word.after and word.text in ROLES["coating_verbs"]

    def _is_subject(self, place: int, phrase: Phrase) -> bool:
        """ "Add it once the pizza is done", "if your dough feels dry"."""
        before = {word.text for word in self.words[max(phrase.places[0], place - 2) : place]} | {phrase.joint}
        has_verb = place + 1 in phrase.places and self.words[place + 1].text in ROLES["being"]
        is_own = self.words[place].after == "the" or "your" in before or phrase.joint != "if"
        return has_verb and is_own and not before.isdisjoint(ROLES["timing"])

    def _offers_the_usual(self, phrase: Phrase, main: Phrase) -> bool:
        """ "Vegan butter (or regular)" names butter too. "Coconut milk (light or regular)" names no milk."""
        if not phrase.places or _EVERYDAY.isdisjoint(self.words[place].text for place in phrase.places):
            return False
        first = phrase.places[0]
        texts = {self.words[place].text for place in phrase.places}
        if phrase.joint in ROLES["alternative"]:
            is_offer = first == main.places[-1] + 2
        else:
            is_offer = not (texts.isdisjoint(ROLES["usual"]) or texts.isdisjoint(ROLES["hedge"]))
        if not is_offer:
            return False
        name = main.hits[-1].name
        parts = [name[cut:] if self.language == "en" else name[:-cut] for cut in range(1, len(name))]
        hit = next(filter(None, (self._hit(part, first, first + 1) for part in (*parts, name))), None)
        return hit is not None and self._replaces(hit, phrase)

    def _hit(self, name: Name, first: int, last: int) -> Hit | None:
        food = self.book.named(name, self.language)
        return Hit(food, name, first, last) if food else None


def _stands_in_for(food: Food, other: Food) -> bool:
    """Two fats or two sugars are a choice of whole names: "butter or olive oil" names no butter oil."""
    if min(food.per_100g.fat_g, other.per_100g.fat_g) > _FAT_G:
        return True
    return all(not each.families.isdisjoint({"sugar", "honey", "maple"}) for each in (food, other))


def _split(words: list[Word], hits: list[Hit]) -> list[Phrase]:
    starts = {hit.first: hit for hit in hits}
    named = {place for hit in hits for place in hit.places}
    phrases: list[Phrase] = []
    for place, word in enumerate(words):
        is_kept = word.text in ("in", "on") and words[place - 1].text in ROLES["kept"]
        is_joint = word.text in JOINTS and place not in named and not is_kept
        joint = word.text if is_joint else word.after if word.after in JOINTS else ""
        inside = place in named and place not in starts
        if not inside and (joint or not phrases or phrases[-1].clause != word.clause):
            phrases.append(Phrase(word.clause, joint))
        if not is_joint:
            phrases[-1].places.append(place)
        if place in starts:
            phrases[-1].hits.append(starts[place])
    return phrases
