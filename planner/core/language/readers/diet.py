"""Changes to a diet plan, and questions about one."""

from collections.abc import Iterator
from typing import Any, get_args

from planner.core.diet import requests as asks
from planner.core.diet.answers import answer
from planner.core.diet.plan import DietPlan, WorkoutTime
from planner.core.diet.sentences import sentence
from planner.core.foods.avoid import read_avoid
from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount
from planner.core.language.readers.offers import Found, How, guesses, settle
from planner.core.language.readers.personal import (
    Own,
    goals_in,
    is_a_new_goal,
    move_for,
    parse,
    weight_in,
    wish_for,
    with_foods,
)
from planner.core.language.reading import Reading
from planner.core.targets import KCAL_RANGE
from planner.core.vocabulary import Diet
from planner.core.workout.requests import SetGoal

Finds = Iterator[Found[Any]]
_MEASURES = (Own.KCAL, Own.GRAMS, Own.PERCENT, Own.PER_KG, Kind.NUMBER)
_MORE, _FEWER = (asks.ChangeFigure(nutrient="calories", how=how) for how in ("more", "less"))
_PROTEIN = asks.ChangeFigure(nutrient="protein", how="more")
_TOPICS: dict[str, str] = {
    **dict.fromkeys((Kind.DAY, Kind.DAYS, Own.MEAL, Kind.MINUTES), "cooking workout_time"),
    **dict.fromkeys((Own.NUTRIENT, Own.KCAL, Own.GRAMS), "figure"),
    Kind.NUMBER: "figure meals weight workout_time",
    Kind.FOOD: "dislikes diet",
    Own.TRAIN: "workout_time figure",
    Own.WORKOUT_TIME: "workout_time weight meals",
}
_SAME_KCAL = 25


def read_diet(
    text: str, plan: DietPlan, suggests: bool = True, imperial: bool = False, shows_numbers: bool = True
) -> Reading[asks.DietRequest]:
    """`imperial` says whether a weight without a unit is in pounds."""
    clauses = parse(text, "diet", prepare=lambda terms: with_foods(terms, text))
    eats_fish = any(not each.denies(term) for each in clauses for term in each.of(Own.FISH))

    def rules(clause: Clause) -> Finds:
        figures = clause.of(*_MEASURES, Own.MEALS)
        clause = clause.without(*(term for term in figures if clause.before(term) == Kind.INSTEAD_OF))
        if about_the_body := list(_body(clause, plan, imperial)):
            yield from about_the_body
        else:
            yield from _figures(clause, plan)
        yield from _meals(clause, plan)
        yield from _foods(clause, plan, eats_fish)

    def subject(request: asks.DietRequest) -> object:
        return request.action, *(getattr(request, name, None) for name in ("nutrient", "foods", "which"))

    def reply(clause: Clause) -> str:
        topics = [_nutrient(term) or term.value.split()[0] for term in clause.terms if term.value]
        return answer(plan, [*topics, *(term.kind for term in clause.terms)], shows_numbers)

    usual = guesses(asks.OtherSamples(), _FEWER, _MORE, _PROTEIN, asks.SetCooking(level="low"))
    return settle(clauses, rules, reply, sentence, subject, usual, suggests, _TOPICS)


def _body(clause: Clause, plan: DietPlan, imperial: bool) -> Finds:
    for term in clause.of(Own.KG, Own.LB, Kind.NUMBER):
        is_eaten = term.kind == Kind.NUMBER and (amount(term) > 700 or any(map(_nutrient, clause.terms)))
        if not (is_eaten or clause.denies(term)) and (
            said := weight_in(clause, term, plan.weight_kg, imperial)
        ):
            now, target = (asks.SetWeight(which=which, kg=said[1]) for which in ("now", "target"))
            if term.kind != Kind.NUMBER or clause.has(Own.CUE, Own.GOAL, Own.LOSE, Own.GAIN, Own.AIM):
                is_a_rate = clause.has(Own.WEEKLY)
                sure = {"now": [Found(now)], "target": [Found(target)]}.get(said[0], guesses(now, target))
                yield from guesses(_FEWER, _MORE) if is_a_rate else sure
    gap = plan.daily_calories - (plan.targets.tdee or plan.daily_calories)
    current = "general_fitness" if abs(gap) < _SAME_KCAL else "muscle_gain" if gap > 0 else "fat_loss"
    for goal in list(goals_in(clause))[:1]:
        new = SetGoal.model_validate({"goal": goal})
        if is_a_new_goal(clause, goal, current):
            yield Found(new)
        elif not clause.has(Own.KG, Own.LB):
            yield from guesses(_FEWER if goal == "fat_loss" else _MORE, *[new] * (goal != current), _PROTEIN)


def _nutrient(term: Term) -> str:
    if term.kind == Own.KCAL or (term.kind, term.value) == (Kind.UNIT, Own.KCAL):
        return "calories"
    return term.value if term.kind in (Own.NUTRIENT, Own.BODY_FAT) else ""


def _figures(clause: Clause, plan: DietPlan) -> Finds:
    figures = (plan.daily_calories, plan.protein_g, plan.carbs_g, plan.fats_g)
    now = dict(zip(get_args(asks.Nutrient), figures, strict=True))
    named = [term for term in clause.terms if _nutrient(term) and term.kind != Own.KCAL]
    measures = [term for term in clause.of(*_MEASURES) if clause.after(term) != Kind.FOOD]
    leads = bool(measures and named) and measures[0].start < named[0].start
    measured = set()
    for term in measures:
        is_energy = term.kind == Own.KCAL or (term.kind == Kind.NUMBER and amount(term) >= KCAL_RANGE[0])
        near = sorted(
            named, key=lambda each: ((each.start > term.start) != leads, abs(each.start - term.start))
        )
        nutrient: Any = "calories" if is_energy else next(map(_nutrient, near), "")
        if not nutrient or not (move := move_for(clause, term)):
            is_in_doubt = is_energy and amount(term) >= KCAL_RANGE[0]
            yield from guesses(_FEWER.replace(how="set", amount=amount(term)), _FEWER, _MORE) * is_in_doubt
            yield from guesses(_PROTEIN.replace(how="set", amount=amount(term))) * (term.kind == Own.GRAMS)
            continue
        measured.add(nutrient)
        value, how = move.amount, move.how
        if value and term.kind == Own.PER_KG:
            value *= plan.weight_kg or 0
        elif value and term.kind == Own.PERCENT:
            share = now["calories"] / (9 if nutrient == "fat" else 4)
            value *= (share if how == "set" and nutrient != "calories" else now[nutrient]) / 100
        elif value and nutrient == "calories" and value >= KCAL_RANGE[0]:
            how = "set"  # Nobody cuts 1,800 calories: "cut calories 1800" names the new total.
        request = asks.ChangeFigure(nutrient=nutrient, how=how, amount=value or None)
        is_small = nutrient == "calories" and (value or 0) < KCAL_RANGE[0] / 2
        if how == "set" and is_small and not clause.has(Kind.PUT):
            yield from guesses(request.replace(how="less"), request.replace(how="more"))
        else:
            is_a_habit = clause.has(Own.EAT) and how == "set" and not clause.has(Kind.PUT, Own.LIMIT)
            is_doubtful = is_a_habit or clause.has(Own.MEAL) or not (value or how != "set")
            yield Found(request, How.GUESS if is_doubtful else How.SAID if value else How.VAGUE)
    for term in named:
        more = _MORE.replace(nutrient=_nutrient(term))
        less, wish = more.replace(how="less"), wish_for(clause, term)
        if more.nutrient in measured or wish in ("keep", "like"):
            continue
        if (move := move_for(clause, term)) and not (wish == "drop" and clause.denies(term)):
            yield Found(more if move.how == "more" else less, How.VAGUE)
        elif not clause.has(Own.USUAL):
            yield from guesses(less, more) if move else guesses(more, less)
    if clause.has(Own.USUAL) and not clause.has(Own.DIET_TYPE, Own.MEALS, Kind.FOOD):
        yield Found(asks.UsualFigures())
    elif any(not clause.denies(term) for term in clause.of(Own.HUNGRY)):
        yield Found(_MORE, How.GUESS if clause.has(Own.WORKOUT_TIME, Own.MEAL) else How.VAGUE)
    elif not (named or measures or clause.has(Kind.FOOD, Kind.UNIT, Own.MEALS, Own.SNACKS)):
        wishes = {wish_for(clause, term) for term in clause.of(Own.EAT, Own.EXCESS, Own.SHORTFALL)}
        trust = How.VAGUE if clause.has(Own.EAT) and not clause.has(Own.MEAL, Own.DIET_TYPE) else How.GUESS
        yield from (Found(_MORE if wish == "more" else _FEWER, trust) for wish in wishes & {"more", "less"})


def _meals(clause: Clause, plan: DietPlan) -> Finds:
    now = plan.meal_frequency
    names_meals = "meals" in clause.values(Kind.UNIT)
    for term in clause.of(Own.MEALS, Kind.TIMES, Own.SNACKS, Kind.UNIT, *[Kind.NUMBER] * names_meals):
        is_snack = Own.SNACKS in (term.kind, term.value)
        if term.kind == Kind.UNIT and (term.value not in ("meals", "snacks") or clause.has(Kind.NUMBER)):
            continue
        is_of_eating = term.kind != Kind.TIMES or clause.has(Own.DAILY, Own.EAT)
        if not is_of_eating or clause.has(Own.TRAIN, Own.WEEKLY):
            continue
        move, wish = move_for(clause, term), wish_for(clause, term)
        if is_snack and wish == "drop":
            yield Found(asks.SetMeals(count=min(now, 3)))
        elif is_snack and wish in ("want", "like", "") and term.kind == Kind.UNIT:
            yield Found(asks.SetMeals(count=max(now + 1, 4)), How.VAGUE if wish else How.GUESS)
        elif move and move.how == "set":
            mains = [round(amount(each)) for each in clause.of(Own.MEALS)] or [min(now, 3)]
            yield Found(asks.SetMeals(count=round(move.amount or 0) + is_snack * mains[0]))
        elif move and not clause.has(Kind.FOOD) and (wish, move.amount) != ("drop", now):
            is_of_dishes = wish == "drop" or clause.has(Own.EXCESS)  # "The meals are too much"
            how = How.SAID if move.amount or move.beyond else How.GUESS if is_of_dishes else How.VAGUE
            yield Found(asks.SetMeals(count=move.count(now)), how)
        elif not clause.has(Kind.FOOD) and wish != "keep":
            yield from guesses(*(asks.SetMeals(count=now + step) for step in (1, -1)))
    counts = (amount(term) for term in clause.of(Kind.NUMBER) if clause.after(term) != Kind.FOOD)
    if not (names_meals or clause.has(Own.TRAIN, Own.WORKOUT_TIME)):
        yield from guesses(*(asks.SetMeals(count=round(count)) for count in counts if 1 < count <= 6))
    skips = "drop" in (wish_for(clause, term) for term in clause.of(Own.MEAL)) and not clause.has(Kind.FOOD)
    if clause.has(Kind.MINUTES) and not clause.has(Own.TRAIN, Own.MEAL_PREP_LEVEL):
        yield from guesses(asks.SetCooking(level="low"), asks.SetCooking(level="medium"))
    if clause.has(Own.TRAIN) and clause.has(Kind.AT) and not clause.has(Own.WORKOUT_TIME):
        yield from guesses(*(asks.SetWorkoutTime(time=each) for each in get_args(WorkoutTime)))
    if skips or clause.has(Own.FASTING):
        yield from guesses(asks.OtherSamples(), asks.SetMeals(count=2))
    for term in clause.of(Own.MEAL_PREP_LEVEL, Own.WORKOUT_TIME, Own.VARIETY):
        if clause.denies(term):
            continue
        if term.kind == Own.MEAL_PREP_LEVEL:
            yield Found(asks.SetCooking.model_validate({"level": term.value}))
        elif term.kind == Own.VARIETY:
            yield Found(asks.OtherSamples())
        elif (is_plain := clause.has(Own.TRAIN, Own.LOCATION)) or clause.unknown:
            time = asks.SetWorkoutTime.model_validate({"time": term.value})
            yield Found(time, How.SAID if is_plain else How.GUESS)


def _foods(clause: Clause, plan: DietPlan, eats_fish: bool) -> Finds:
    diets = []
    for term in clause.of(Own.DIET_TYPE, Own.KETO):
        wish = wish_for(clause, term)
        if term.kind == Own.KETO and wish != "keep" and (wish == "drop") == plan.preferences.keto:
            yield Found(asks.SetKeto(on=wish != "drop"))
        elif term.kind == Own.DIET_TYPE and wish not in ("drop", "keep"):
            diets += ["pescatarian"] if eats_fish and term.value == "vegetarian" else term.value.split()
        elif term.kind == Own.DIET_TYPE and wish == "drop" and term.value == plan.diet_type:
            yield from guesses(*(asks.SetDiet(diet=diet) for diet in get_args(Diet) if diet != term.value))
    is_plain = len(set(diets)) == 1 and not clause.has(Kind.MORE, Kind.DAY, Kind.DAYS, Own.MEAL, Own.WEEKLY)
    for diet in diets:
        yield Found(asks.SetDiet.model_validate({"diet": diet}), How.SAID if is_plain else How.GUESS)
    wishes = {term.value: wish_for(clause, term) for term in clause.of(Kind.FOOD)}
    if refused := tuple(food for food, wish in wishes.items() if wish in ("drop", "swap"))[:30]:
        is_for_once = clause.has(Own.MEAL, Kind.DAY, Own.WORKOUT_TIME, Own.SWAP, Kind.HAS)
        yield Found(asks.ChangeDislikes(foods=refused), How.GUESS if is_for_once else How.SAID)
    unclear = [food for food, wish in wishes.items() if wish in ("", "less") or clause.unknown]
    if liked := [food for food in plan.dislikes if wishes.get(food) in ("like", "want", "keep")][:30]:
        yield Found(asks.ChangeDislikes(foods=tuple(liked), disliked=False))
    elif unclear:
        yield from guesses(*(asks.ChangeDislikes(foods=tuple(each)) for each in (unclear[:30], unclear[:1])))
        if clause.unknown and read_avoid(unclear[0]).allergens:  # `core.facts` reads this button.
            allergy = _("I am allergic to %(food)s") % {"food": unclear[0]}
            yield Found(asks.ChangeDislikes(foods=(unclear[0],)), How.GUESS, allergy)
