"""Rules for other dishes, and for leaving foods out."""

from collections import Counter
from collections.abc import Sequence

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.language.kinds import Kind
from planner.core.language.quantities import amount
from planner.core.language.readers.meal_words import Said
from planner.core.language.readers.wanted import is_dish_or_food, is_request
from planner.core.language.readers.week.frame import (
    ANOTHER,
    Frame,
    NoDayError,
    Requests,
    Scene,
    UnsureError,
    each,
    not_in_the_library,
)
from planner.core.language.readers.week.slot_references import Where
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week import requests
from planner.core.week.dish_filter import (
    EXCLUDING,
    Wish,
    is_called,
    is_food,
    is_fulfilled,
    is_plain,
    meets,
    name_stems,
    only_excludes,
)
from planner.core.week.edits.own_dishes import own_dish_in
from planner.core.week.plan import SlotKey

_COMPARING = ("easier", "harder", "lighter", "more_protein", "cheaper")
_COUNTS = (Kind.NUMBER, Kind.TIMES, Kind.DAY_COUNT)
EXTRAS = ("side", "snack")


def leave_out(frame: Frame) -> Requests | None:
    """ "No fish", "vegetarian on Monday", "nothing over 30 minutes"."""
    wanted, scene = frame.wanted, frame.scene
    wish, person = wanted.wish, frame.person
    is_exclusion = wanted.is_clear and only_excludes(wish) and not wanted.subjects
    if not is_exclusion or frame.denies(Said.REMOVE, Said.DISLIKE):
        return None
    if frame.affirms(Kind.SOMETHING, Said.LIKE) or (frame.affirms(Kind.MORE) and not wish.most_minutes):
        return None
    if not all(is_dish_or_food(each) or scene.holding([each]) for each in wish.without_words):
        return None
    is_of_others = frame.has(Kind.RELATIVE, Kind.SOMEONE, Kind.PRONOUN)
    if wish.diet and is_of_others and frame.where.is_vague:
        return None
    # "We have no rice" leaves it out, but "Monday has no meat" only observes.
    if frame.has(Kind.HAS) and frame.where.names_days and not (wish.most_minutes or wanted.is_less):
        return None
    usual = scene.main if wish.model_fields_set <= {"most_minutes", "kid_friendly"} else MAIN_MEALS
    keys = frame.keys(usual)
    is_for_them = frame.has(Kind.FOR) or frame.where.names_days or (wish.diet and frame.has(Said.DIET))
    if person and is_for_them and not frame.has(Said.DISLIKE, Said.LIKE):
        theirs = [key for key in keys if (dish := scene.dish_of(key, person)) and not meets(dish, wish, None)]
        return each(requests.ChangeDish, theirs, wish=wish, member_id=person) or None
    found = each(requests.Restrict, keys, fewer=wanted.is_less, **wish.model_dump(include=set(EXCLUDING)))
    is_taste = frame.has(Said.LIKE, Said.EAT) or "lasting" in frame.clause.values(Said.DISLIKE)
    if wish.without_words and not (frame.where.marks or wanted.is_less):
        people = frame.members or frame.myself * (is_taste and not is_of_others)
        found += [requests.SaveDislike(member_id=id, foods=wish.without_words) for id in people]
    return found


def dislike_of_a_meal(frame: Frame) -> Requests | None:
    """ "I don't like Monday", "not this one for lunch", "all good except the risotto"."""
    if frame.wanted.fields or frame.denies(Said.DISLIKE) or frame.follows(Kind.IT, Kind.FOR):
        return None
    if "lasting" in frame.clause.values(Said.DISLIKE) and not frame.where.meals:
        return None  # Hating Mondays is about no dish.
    is_not_wanted = frame.denies(Kind.PUT) and frame.names_the_meal and not frame.has(Kind.SOMETHING)
    if frame.affirms(Said.LIKE) and frame.has(Kind.EXCEPT):
        frame = Frame(frame.clause, Where(frame.where.excepted, marks=frozenset({Kind.DAY})), frame.scene)
    elif frame.affirms(Said.LIKE) or not (
        frame.has(Said.DISLIKE) or frame.denies(Said.LIKE, Kind.IT) or is_not_wanted
    ):
        return None
    if not (frame.where.names_days or frame.where.marks & {Said.MEALS} or frame.wanted.subjects):
        raise NoDayError
    return each(requests.ChangeDish, frame.keys(frame.scene.main), wish=ANOTHER)


def another_dish(frame: Frame) -> Requests | None:
    wanted, wish = frame.wanted, frame.wanted.wish
    asks_for_another = frame.affirms(Said.CHANGE, Said.SWAP, Kind.SOMETHING) or bool(wanted.subjects)
    if not wanted.is_clear or frame.denies(Said.CHANGE, Said.SWAP) or not (wanted.fields or asks_for_another):
        return None
    if frame.has(Said.KEEP, Said.REMOVE) and (is_plain(wish) or (frame.has(Said.KEEP) and wanted.subjects)):
        return None
    if is_plain(wish) and frame.follows(Kind.DAY, Kind.THROUGH):
        return None  # "Change it to Thursday" moves what the message before spoke of.
    is_praise = frame.has(Said.LIKE) and (frame.has(Kind.IS) or not frame.affirms(Kind.SOMETHING))
    if is_praise or (wish.with_words and not is_request(frame.clause, wish)):
        return None
    if wanted.subjects and is_plain(wish):
        wish = wish.replace(without_words=tuple(filter(is_food, wanted.subjects)))
    if asks_for_another and not any(getattr(wish, name) for name in _COMPARING):
        wish = wish.replace(
            different=not wish.with_words or frame.has(Said.CHANGE, Said.SWAP) or wish.different
        )
    _check_the_library(frame, wish)
    is_shared = len(frame.scene.context.eaters) > 1 and not frame.diners
    if frame.has(Said.SELF) and frame.myself and is_shared and not frame.has(Said.CHANGE, Said.SWAP):
        raise _for_whom(wish, frame.myself, frame)
    if (
        frame.says_only
        and frame.where.names_days
        and wish.with_words
        and not frame.has(Kind.PUT, Kind.MEMBER)
    ):
        raise UnsureError  # "Fish only on Friday" may be about the other days.
    return _own_dish(frame, wish) or _a_few(frame, wish) or _shared_dish(frame, wish)


def _check_the_library(frame: Frame, wish: Wish) -> None:
    """Somebody who names a dish that is not there must not get another one unasked."""
    words, scene = wish.with_words, frame.scene
    if len(words) > 1 and not all(map(is_dish_or_food, words)) and not frame.has(Kind.WITH):
        raise UnsureError  # In "soup, as it will be cold", the cold is a word of a dish's name by chance.
    if not words or scene.called(words):
        return
    is_one_name = len(words) > 1 and not frame.has(Kind.WITH, Kind.AND, Kind.SOMETHING, Kind.COMMA)
    if not is_one_name and any(meets(d, Wish(with_words=words), None) for d in scene.context.dishes.values()):
        return
    name = frame.clause.typed(*(term for term in frame.clause.of(Kind.FOOD) if term.value in words))
    raise not_in_the_library(frame, name or words[0])


def _own_dish(frame: Frame, wish: Wish) -> Requests | None:
    """For people who are named, or where the dish that is spoken of is somebody's own."""
    scene, subjects = frame.scene, frame.wanted.subjects
    people = frame.diners
    keys = frame.where.keys(scene.week)
    if subjects and (
        people or not any(is_called(scene.held[k], subjects[0]) for k in keys if k in scene.held)
    ):
        return [
            requests.ChangeDish(days=(key[0],), meals=(key[1],), wish=wish, member_id=eater.id)
            for key in keys
            for eater in scene.context.eaters
            if eater.id in people or not people
            if (own := own_dish_in(scene.week.slot(key), eater.id))
            and is_called(scene.dish(own), subjects[0])
        ] or _for(people, frame, wish)
    return _for(people, frame, wish)


def _for(people: Sequence[int], frame: Frame, wish: Wish) -> Requests:
    if not people:
        return []
    # "Ana wants pizza on Friday" may well be for the whole table.
    is_first = frame.clause.terms[0].kind == Kind.MEMBER and "may" not in frame.clause.values(Kind.PUT)
    doubt = _for_whom(wish, people, frame)
    if is_first and (wish.with_words or wish.easier) and frame.has(Kind.PUT) and not frame.has(Kind.IT):
        raise doubt
    return list(doubt.offers[0])


def _for_whom(wish: Wish, people: Sequence[int], frame: Frame) -> UnsureError:
    keys = frame.named_keys([usual_meal(wish, frame.scene)])
    theirs = [found for id in people for found in served(wish, keys, frame.scene, id)]
    return UnsureError(_("For everyone, or for them alone?"), [theirs, served(wish, keys, frame.scene)])


def _a_few(frame: Frame, wish: Wish) -> Requests | None:
    """ "More fish" adds it on two days and "tacos this week" on one."""
    where, scene = frame.where, frame.scene
    counts = [round(amount(term)) for term in frame.clause.of(*_COUNTS)]
    is_more = frame.affirms(Kind.MORE) or wish.more_vegetables
    is_once = (
        where.marks == {Kind.WEEK} and wish.with_words and not frame.has(Said.CHANGE, Said.SWAP, Said.ALL)
    )
    is_anywhere = not (frame.wanted.subjects or any(len(group.days) == 1 for group in where.said))
    if not (is_anywhere and (wish.with_words or wish.diet or wish.more_vegetables or counts)):
        return None
    if not (counts or is_more or is_once):
        return None
    keys, wish = frame.keys([usual_meal(wish, scene)]), wish.replace(different=False)
    times = counts[0] if counts else 3 if wish.more_vegetables else 2 if is_more else 1
    having = [] if is_more else [k for k in keys if k in scene.held and is_fulfilled(scene.held[k], wish)]
    if not 0 < times <= 7 or len(having) > times or frame.has(Said.UNDER, Said.OVER):
        raise UnsureError
    if len(having) == times:
        return each(requests.Ask, having)
    return each(requests.ChangeDish, keys, wish=wish, times=times - len(having))[:1]


def _shared_dish(frame: Frame, wish: Wish) -> Requests:
    where, scene = frame.where, frame.scene
    if frame.clause.values(*_COUNTS) not in ([], ["1"]):
        raise UnsureError
    # "Make it easier" is about the week, and "something easier" about a day that is missing.
    is_sweeping = any(getattr(wish, name) for name in _COMPARING) and not (wish.with_words or where.marks)
    is_sweeping &= not frame.has(Kind.SOMETHING, Kind.TOO, Kind.IS, Said.CHANGE, Said.SWAP)
    is_every_meal = is_plain(wish) and (not where.names_days or Said.REST in where.marks)
    usual = scene.week.meals if is_every_meal else [usual_meal(wish, scene)]
    keys = frame.keys(usual) if is_sweeping else frame.named_keys(usual)
    if not where.names_days and not frame.wanted.subjects:
        keys = [key for key in keys if key not in scene.mentioned]
    return served(wish, keys, scene)


def served(wish: Wish, keys: Sequence[SlotKey], scene: Scene, member_id: int | None = None) -> Requests:
    if (dish := the_dish(wish, scene)) and len({meal for _day, meal in keys}) == 1:
        return each(requests.SetDish, keys, meal_id=dish.id, member_id=member_id)
    return each(requests.ChangeDish, keys, wish=wish, member_id=member_id)


def busy(frame: Frame) -> Requests | None:
    if frame.denies(Said.BUSY) or frame.members or frame.wanted.wish.with_words:
        return None
    wish = frame.wanted.wish.replace(easier=True)
    return each(requests.ChangeDish, frame.named_keys(frame.scene.main), wish=wish)


def the_dish(wish: Wish, scene: Scene) -> Dish | None:
    """The one dish that is meant, by its whole name or by a part that no other has."""
    if not wish.with_words or not is_plain(wish.replace(with_words=())):
        return None
    called, said = scene.called(wish.with_words), name_stems(" ".join(wish.with_words))
    mains = [dish for dish in called if dish.meal_type not in EXTRAS]
    if exact := [dish for dish in called if name_stems(dish.name) == said and (dish in mains or not mains)]:
        return max(exact, key=lambda dish: (dish.own, not dish.hidden))
    mains = [dish for dish in mains if not dish.hidden]
    return mains[0] if len(mains) == 1 and not all(map(is_food, wish.with_words)) else None


def usual_meal(wish: Wish, scene: Scene) -> MainMeal:
    """Pancakes on Sunday are a breakfast. Most things are a dinner."""
    dish, rules = the_dish(wish, scene), scene.context.rules
    named = [dish] if dish else scene.called(wish.with_words) if wish.with_words else []
    types = Counter(each.meal_type for each in named)
    if types["breakfast"] > types["lunch"] + types["dinner"]:
        return rules.meal_for("breakfast")
    return rules.meal_for("lunch" if types["lunch"] and not types["dinner"] else "dinner")
