"""Rules for cost, for questions, for what happened, and for what is to last."""

from collections.abc import Iterator

from planner.core.language.kinds import Kind
from planner.core.language.quantities import amount
from planner.core.language.readers.meal_words import FOODS, PRESENCE, Said
from planner.core.language.readers.week.frame import Frame, NoDayError, Requests, Speaker, UnsureError, each
from planner.core.week import requests
from planner.core.week.dish_filter import Wish, is_called
from planner.core.week.requests import WeekRequest

_TOPICS = {"why": "why", "how_long": "time", "contents": "ingredients", "who": "who"}
_LEAST_BUDGET = 10
_COULD_BE_MINUTES = 90


def undo(_frame: Frame) -> Requests:
    return [requests.Undo()]


def budget(frame: Frame) -> Requests | None:
    wanted, sums = frame.wanted, [amount(term) for term in frame.clause.of(Kind.MONEY, Kind.NUMBER)]
    if frame.where.names_days or frame.where.meals or wanted.fields.keys() - {"cheaper"}:
        return None
    is_a_sum = len(sums) == 1 and frame.has(Kind.MONEY, Said.BUDGET, Said.UNDER)
    if is_a_sum and _LEAST_BUDGET <= sums[0] <= 100_000:
        if sums[0] <= _COULD_BE_MINUTES and not frame.has(Kind.MONEY, Said.BUDGET):
            raise UnsureError
        return [requests.Budget(most=sums[0])]
    is_less = frame.has(Said.BUDGET) and frame.affirms(Kind.LESS, Kind.TOO, Said.REMOVE)
    return [requests.Budget()] if not sums and (is_less or wanted.wish.cheaper) else None


def simplify(frame: Frame) -> Requests | None:
    if frame.where.names_days or frame.has(Kind.NOT):
        return None
    is_for_lunch = frame.has(Said.LEFTOVERS) and frame.where.meals == ("lunch",)
    return [requests.Simplify(leftovers=is_for_lunch)] if is_for_lunch or frame.has(Said.SIMPLIFY) else None


def praise(frame: Frame) -> Requests | None:
    """ "Monday is great" and "don't change Monday" ask nothing, but "the rest" passes those meals by."""
    wanted, scene = frame.wanted, frame.scene
    verbs = (Said.CHANGE, Said.SWAP, Said.MOVE, Said.REMOVE)
    is_content = frame.affirms(Said.LIKE) or frame.denies(*verbs)
    if not is_content or frame.has(Kind.EXCEPT) or frame.affirms(*verbs) or frame.denies(Said.LIKE):
        return None
    if frame.affirms(Kind.SOMETHING) and not frame.has(Kind.IS):
        return None
    keys = frame.where.keys(scene.week)
    names = [term.value or term.kind for term in frame.clause.of(*FOODS)]
    # "Pizza on Friday sounds good" may be a wish.
    if names and not (keys := scene.holding(names, keys)) and frame.where.marks:
        return None
    if frame.affirms(Said.LIKE) and wanted.wish.without_words:
        return None
    scene.mentioned.update(keys if names or frame.where.names_days or frame.where.meals else ())
    return []


def happened(frame: Frame) -> Requests | None:
    """On an approved week: "we cooked Monday dinner", "we didn't make the curry", "postpone tonight"."""
    scene, events = frame.scene, frame.clause.values(Said.HAPPENED)
    if not scene.is_approved or not (events or "later" in frame.clause.values(Said.MOVE)):
        return None
    event = events[0] if events else "postponed"
    if frame.has(Kind.NOT):
        if event != "cooked":
            return None
        event = "skipped"
    names = frame.clause.values(Kind.FOOD)
    keys = frame.where.keys(scene.week) if names else frame.named_keys(scene.main)
    if names:
        # A dish may have had its day and be due again, and then only they know which is meant.
        passed = [key for key in keys if scene.context.has_passed(key[0]) and event != "postponed"]
        keys = list(dict.fromkeys(scene.holding(names, passed) + scene.holding(names, keys)))
        keys = [key for key in keys if any(is_called(scene.held[key], name) for name in names)] or keys
    if len(keys) != 1:
        raise NoDayError
    return [requests.Happened.model_validate({"day": keys[0][0], "meal": keys[0][1], "event": event})]


def question(frame: Frame) -> Requests:
    """An answer changes nothing, so a question need not be read whole."""
    clause, scene = frame.clause, frame.scene
    asked, qualities = next(iter(clause.values(Kind.ASK)), ""), clause.values(Said.QUALITY)
    foods = [term.value or term.kind.replace("_", " ") for term in clause.of(*FOODS)]
    if frame.has(Said.BUDGET) or {"cheaper", "expensive"}.intersection(qualities):
        return [requests.Ask(topic="cost")]
    if {"calories", "protein", "carbs"}.intersection(qualities):
        return [requests.Ask(topic="nutrition")]
    is_of_people = frame.has(Kind.MEMBER, Kind.GUESTS) and frame.has(*PRESENCE, Said.EAT)
    signs = {
        "who": is_of_people or frame.has(Said.PEOPLE),
        "time": {"easier", "hard", "effort"}.intersection(qualities),
        "ingredients": len(foods) + frame.where.names_days > 1 or frame.has(Said.DIET, Said.OBSERVANCE),
    }
    topic = _TOPICS.get(asked) or next(filter(signs.get, signs), "menu")
    if not (foods or frame.where.marks or asked == "how_long"):
        return []
    keys = frame.where.keys(scene.week)
    if frame.where.is_vague and not foods and scene.context.today >= scene.week.week_start:
        keys = [key for key in keys if key[0] == scene.open_days[0]]
    is_of_a_day = topic == "ingredients" and frame.where.names_days and not frame.wanted.definite
    if is_of_a_day or (topic != "menu" and not (foods or frame.where.meals)):
        keys = frame.where.keys(scene.week, scene.main)
    return each(requests.Ask, keys, topic=topic, words="" if is_of_a_day else next(iter(foods), ""))


def lasting_diet(frame: Frame) -> Requests | None:
    """ "Zoe is vegan now" is about her, and not about everyone's dinners."""
    context, diet = frame.scene.context, frame.wanted.wish.diet
    is_mine = Speaker.MYSELF in frame.speaker and frame.has(Said.DIET)
    people = frame.members or frame.myself * (is_mine and not frame.has(Kind.PUT))
    if not (people and diet and frame.wanted.is_clear) or frame.where.marks or frame.wanted.is_less:
        return None
    ways = [sharing == "separate" for sharing in frame.clause.values(Said.SHARING)] or [True, False]
    ways = ways[-1:] if len(context.eaters) == 1 else ways
    return [requests.SaveDiet(member_id=id, diet=diet, own_dish=own) for id in people for own in ways]


def made_to_last(frame: Frame, asked: Requests) -> Iterator[WeekRequest]:
    """What these requests would be as rules for every week."""
    for request in asked:
        match request:
            case requests.Restrict(most_minutes=int(minutes)):
                yield requests.SaveRule(weeknight_minutes=minutes)
            case (
                requests.Restrict(without_words=foods) | requests.ChangeDish(wish=Wish(without_words=foods))
            ) if foods:
                for id in frame.members or frame.myself:
                    yield requests.SaveDislike(member_id=id, foods=foods)
            case requests.Budget(most=float(most)):
                yield requests.SaveRule(weekly_budget=most)
            case requests.PlanOnly():
                yield requests.SaveRule(planned_meals=request.meals)
            case requests.SetDish(days=[day], meals=[meal], member_id=None):
                yield requests.SaveStanding(day=day, meal=meal, meal_id=request.meal_id)
            case requests.ChangeDish(days=[day], meals=[meal], member_id=None) if not frame.has(Said.SAVE):
                words, allows = request.wish.with_words, frame.scene.context.shared.allows
                fit = [d for d in frame.scene.called(words) if words and allows(d.composition)]
                ids = [d.id for d in fit if d.meal_type == meal and not d.hidden]
                yield from (requests.SaveStanding(day=day, meal=meal, meal_id=id) for id in ids[:3])
            case requests.Mark(mark="eat_out", days=[day], meals=[meal]):
                yield requests.SaveStanding(day=day, meal=meal)
            case _ if isinstance(request, requests.Lasting):
                yield request
