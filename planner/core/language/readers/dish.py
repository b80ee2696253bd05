"""The reader of what is said about one dish, or about a day of recipes."""

from collections.abc import Iterator
from functools import lru_cache

from planner.core.day.plan import Day, MealTime
from planner.core.day.requests import AskMeal, ChangeMeal, DayRequest, sentence_for
from planner.core.i18n import gettext as _
from planner.core.i18n import language
from planner.core.language.assent import is_clear_assent
from planner.core.language.clauses import Clause, split_clauses
from planner.core.language.kinds import Kind
from planner.core.language.quantities import join_units
from planner.core.language.readers.meal_words import FOODS, MEAL_ROLES, QUALITIES, Said, kinds, scan
from planner.core.language.readers.wanted import is_request, wanted_in
from planner.core.language.reading import Choice, Reading, first_choices
from planner.core.week.dish_filter import Wish, only_excludes

_TOPICS = {"why": "why", "how_long": "time", "what": "menu"}
_USUAL = (Wish(), Wish(easier=True), Wish(diet="vegetarian"), Wish(more_protein=True))
_NAMING = kinds("meal meals snack")
_VERBS = kinds("change swap remove dislike")
_CANCELLING = kinds("if retract mean keep")
_WISHING = FOODS | QUALITIES | _VERBS | {Kind.SOMETHING, Said.BUSY}
_TAKEN = kinds(
    "all everything rest in_days at and or comma with for through it put is subject self unit also under over"
    " not free too more less eat has like use_up instead_of except"
)

Times = tuple[MealTime, ...]


def read_wish(text: str, meal_type: str) -> Wish:
    """What holds for one meal. What is said of another meal of the day is left out."""
    return _read_wish(text, meal_type, language())


@lru_cache(maxsize=32)
def _read_wish(text: str, meal_type: str, _language: str) -> Wish:
    wish = Wish()
    for clause in _clauses(text):
        meals = ["snack" if term.kind == Said.SNACK else term.value for term in clause.of(*_NAMING)]
        if _is_known(clause) and (not meals or meal_type in meals):
            wish = wish.joined(_wish_in(clause))
    return wish


def read_feedback(text: str, day: Day, under: MealTime | None) -> Reading[DayRequest]:
    """Typed `under` a meal, or for the whole day. A dish changes only if all that was asked was read."""
    every = tuple(budget.meal_time for budget in day.budgets)
    here = (under,) if under else every
    if not text.strip():
        return Reading((ChangeMeal(meal_times=here),))
    answers: list[DayRequest] = []
    changes: list[ChangeMeal] = []
    doubts: list[list[ChangeMeal]] = []
    times, spoken_of, is_unread, may_cancel = here, set[MealTime](), False, False
    clauses = [] if is_clear_assent(text) else _clauses(text)
    names_a_meal = any(clause.has(*_NAMING) for clause in clauses)
    for clause in clauses:
        named = _times_in(clause, day, spoken_of)
        times = named or (here if clause.joint in (Kind.AND, Kind.STOP, Kind.BUT) else times)
        is_reason = (clause.joint == Kind.BECAUSE or clause.has(Kind.PAST)) and not clause.has(*FOODS)
        if clause.is_question:
            topic = _TOPICS.get(next(iter(clause.values(Kind.ASK)), ""), "ingredients")
            answers.append(AskMeal.model_validate({"meal_times": times, "topic": topic}))
        elif (changes and is_reason) or (clause.kinds == {Kind.NOT} and clause != clauses[-1]):
            continue
        elif _is_content(clause):
            spoken_of.update(times)
            times = here
        elif _is_read_whole(clause) and (named or not clause.has(*_NAMING)):
            wish = _wish_in(clause)
            # "No fish, and a soup for dinner" sets the day against one of its meals.
            is_general = names_a_meal and not (named or spoken_of) and only_excludes(wish)
            # And "yuck, not that breakfast" is about the breakfast alone.
            if (
                named
                or not names_a_meal
                or wish != Wish()
                or (under and clause.has(*_VERBS - {Said.DISLIKE}))
            ):
                changes.append(ChangeMeal(meal_times=every if is_general else times, wish=wish, note=text))
            spoken_of.update(named)
        elif clause.has(*_WISHING, *_NAMING, Kind.NOT, *_CANCELLING):
            doubts.append([ChangeMeal(meal_times=times, wish=wish) for wish in _guesses(clause)])
            may_cancel |= clause.joint == Kind.BUT or clause.has(*_CANCELLING)
        else:
            is_unread = True
    # A clause whose best guess is asked for already only gives the reason.
    said = {(each.meal_times, wish) for each in changes for wish in (each.wish, Wish())}
    doubts = [each for each in doubts if may_cancel or (each[0].meal_times, each[0].wish) not in said]
    if not doubts and (changes or answers):
        return Reading((*answers, *changes))
    if not (doubts or is_unread or (names_a_meal and not spoken_of)):
        return Reading(remark=_("Nothing has changed. When you are happy with the day, press Approve."))
    first, *others = doubts or [[]]
    offers = [[*changes, guess, *(each[0] for each in others)] for guess in first]
    offers.insert(1, changes)
    offers += [[ChangeMeal(meal_times=times, wish=wish)] for wish in _USUAL]
    sentences = (_sentence(offer, under) for offer in offers)
    asking = [sentence_for(AskMeal(meal_times=times))] * ("?" in text and not (answers or changes))
    choices = first_choices(map(Choice.saying, filter(None, [*asking, *sentences])))
    return Reading(tuple(answers), choices, _("Do you mean one of these?"), _("Nothing has changed."))


def _sentence(changes: list[ChangeMeal], under: MealTime | None) -> str:
    """One sentence for all that is asked of the same meals."""
    wishes: dict[Times, Wish] = {}
    for change in changes:
        wishes[change.meal_times] = wishes.get(change.meal_times, Wish()).joined(change.wish)
    return ". ".join(
        sentence_for(ChangeMeal(meal_times=times, wish=wish), under) for times, wish in wishes.items()
    )


def _clauses(text: str) -> list[Clause]:
    return split_clauses(join_units(scan(text)), text, MEAL_ROLES)


def _times_in(clause: Clause, day: Day, spoken_of: set[MealTime]) -> Times:
    # In Spanish the mid-morning meal has a name that is also lunch's.
    labels = {budget.label.lower(): budget.meal_time for budget in day.budgets}
    values = [labels.get(clause.typed(term).lower(), term.value) for term in clause.of(*_NAMING)]
    named = [b.meal_time for b in day.budgets if b.meal_time in values or b.meal_type in values]
    is_today = clause.has(Kind.IN_DAYS) and only_excludes(_wish_in(clause))
    is_content = clause.has(Said.LIKE, Said.KEEP) or any(map(clause.denies, clause.of(*_VERBS)))
    if named and clause.has(Kind.EXCEPT) and not is_content:
        return tuple(b.meal_time for b in day.budgets if b.meal_time not in named)
    if values or not (is_today or clause.has(Said.ALL, Said.EVERYTHING, Said.REST)):
        return tuple(named)
    return tuple(b.meal_time for b in day.budgets if not (clause.has(Said.REST) and b.meal_time in spoken_of))


def _is_content(clause: Clause) -> bool:
    """Praise, small talk, "keep it" and "don't change it"."""
    affirmed = {term.kind for term in clause.terms if not clause.denies(term)}
    denied = clause.kinds - affirmed
    is_pleased = affirmed & {Said.LIKE, Said.KEEP, Said.CHAT} or denied & {Said.CHANGE, Said.SWAP}
    asks = affirmed & {*_VERBS, Kind.SOMETHING, Kind.EXCEPT} or clause.has(*FOODS, *QUALITIES)
    return bool(is_pleased and not (asks or clause.has_question_mark))


def _is_known(clause: Clause) -> bool:
    is_doubtful = clause.unknown or clause.is_question or clause.is_conditional or clause.has(Kind.PAST)
    return not (is_doubtful or any(map(clause.denies, clause.of(*_VERBS)))) and wanted_in(clause).is_clear


def _is_read_whole(clause: Clause) -> bool:
    wanted, wish = wanted_in(clause), _wish_in(clause)
    if not (_is_known(clause) and clause.kinds <= _WISHING | _NAMING | _TAKEN) or clause.has(Said.BUSY):
        return False
    is_liked = not all(map(clause.denies, clause.of(Said.LIKE))) and not clause.has(Kind.SOMETHING)
    is_news = bool(wish.with_words) and not is_request(clause, wish)
    is_news |= clause.has(Kind.SUBJECT) and clause.has(Said.DIET) and not clause.has(Kind.PUT)
    is_news |= clause.has(Kind.HAS) and not (clause.has(Kind.NOT) or wish.most_minutes)
    # Neither skipping a meal nor having less of a food is something that a day can do.
    is_beyond = (wanted.is_less and wish == Wish()) or (clause.has(Said.REMOVE) and not wanted.fields)
    is_refused = any(map(clause.denies, clause.of(Kind.IT, Said.LIKE)))
    asks = wanted.fields or clause.has(*_VERBS) or is_refused
    # "No fish and soup for dinner" may ask for the soup.
    is_ambiguous = len(wish.without_words) > 1 and clause.has(Kind.AND) and clause.has(*_NAMING)
    return bool(asks) and not (is_liked or is_news or is_beyond or is_ambiguous)


def _wish_in(clause: Clause) -> Wish:
    wanted = wanted_in(clause)
    wish = wanted.wish.replace(easier=wanted.wish.easier or clause.has(Said.BUSY), different=False)
    if clause.has(Said.KEEP):
        return wish.replace(with_words=(*wish.with_words, *wanted.subjects))
    # "Less cheese" does not rule cheese out.
    unwanted = () if wanted.is_less else wish.without_words
    is_replaced = wish.with_words or clause.has(Said.CHANGE, Said.SWAP)
    return wish.replace(without_words=(*unwanted, *(wanted.subjects if is_replaced else ())))


def _guesses(clause: Clause) -> Iterator[Wish]:
    if (wish := _wish_in(clause)) != Wish():
        yield wish
    for words in clause.values(Kind.FOOD)[:2]:
        yield from (Wish(without_words=(words,)), Wish(with_words=(words,)))
    yield Wish()
