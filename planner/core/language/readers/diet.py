"""Changes to a diet plan, and questions about one."""

from typing import Any, get_args

from planner.core.diet import requests as asks
from planner.core.diet.answers import answer, overview
from planner.core.diet.plan import MEALS_RANGE, DietPlan, WorkoutTime
from planner.core.diet.sentences import sentence
from planner.core.foods.avoid import read_avoid
from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount
from planner.core.language.readers.offers import Finds, Found, How, Reader, guesses, spares, wished
from planner.core.language.readers.personal import (
    OF_A_GOAL,
    Own,
    goals_in,
    is_a_new_goal,
    move_for,
    parse,
    unit_of,
    weight_in,
    wish_for,
    with_foods,
)
from planner.core.language.reading import Reading
from planner.core.targets import KCAL_RANGE
from planner.core.vocabulary import Diet
from planner.core.workout.requests import SetGoal

_MEASURES = (Own.KCAL, Own.GRAMS, Own.PERCENT, Own.PER_KG, Kind.NUMBER)
_MORE, _FEWER = (asks.ChangeFigure(nutrient="calories", how=how) for how in ("more", "less"))
_PROTEIN = asks.ChangeFigure(nutrient="protein", how="more")
_QUICK, _CHEAP = asks.SetCooking(level="low"), asks.SetLowCost(on=True)
_TOPICS: dict[str, str] = {
    **dict.fromkeys((Kind.DAY, Kind.DAYS, Own.MEAL), "cooking workout_time"),
    **dict.fromkeys((Own.NUTRIENT, Own.KCAL, Own.GRAMS), "figure"),
    Kind.MINUTES: "cooking_time workout_time",
    Kind.EXCEPT: "dislikes diet",
    Own.LOSE: "goal weight",
    Kind.MONEY: "",
    Kind.NUMBER: "figure meals weight workout_time",
    Kind.FOOD: "dislikes diet",
    Own.COOK: "cooking cooking_time low_cost",
    Own.TRAIN: "workout_time figure",
    Own.WORKOUT_TIME: "workout_time weight meals",
}
_USUAL = [
    *spares(asks.OtherSamples()),
    *spares(_FEWER, wishes="less"),
    *spares(_MORE, wishes="more"),
    *spares(_CHEAP, _QUICK, wishes="less"),
    *spares(_PROTEIN, wishes="more"),
]
_UNNAMED: dict[str, str] = {Own.GRAMS: "protein", Kind.NUMBER: "calories"}
_QUICKER_MINUTES = (20, 15, 10)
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
        yield from list(_body(clause, plan, imperial)) or _figures(clause, plan)
        yield from _meals(clause, plan)
        yield from _samples(clause, plan)
        yield from _diets(clause, plan, eats_fish)
        yield from _foods(clause, plan)
        if clause.has(*OF_A_GOAL) and not any(map(_nutrient, clause.terms)):
            yield from spares(
                *(SetGoal(goal=goal) for goal in ("fat_loss", "muscle_gain", "general_fitness"))
            )

    def reply(clause: Clause) -> str:
        named = [term for term in clause.terms if term.kind not in (Kind.ASK, Kind.WORD)]
        if clause.has(Kind.FOOD) and not any(map(_nutrient, named)):
            return _(
                "A diet plan sets amounts, and its meals are only examples. It cannot tell whether a food "
                "is safe with an allergy, a pregnancy, breastfeeding or a medicine."
            )
        topics = [each for term in named for each in (_nutrient(term) or term.value, term.kind)]
        hints = [term.value for term in clause.spoken if term.kind == Kind.FILLER]
        asked = clause.values(Kind.ASK) * (not clause.unknown or clause.has(Own.EAT))
        return answer(plan, [*topics, *hints, *asked, *["dishes"] * clause.has(Own.EAT)], shows_numbers)

    questions = [_("Why these calories?"), _("What are my macros?"), _("When should I eat?")]
    reader = Reader(rules, _TOPICS, reply, overview(plan, shows_numbers), questions, sentence, _USUAL)
    return reader.read(clauses, suggests)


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
    named = [term for term in clause.terms if _nutrient(term) and term.kind != Own.KCAL]
    measures = [term for term in clause.of(*_MEASURES) if clause.after(term) != Kind.FOOD]
    leads = bool(measures and named) and measures[0].start < named[0].start
    measured = set()
    for term in measures:
        is_energy = term.kind == Own.KCAL or (term.kind == Kind.NUMBER and amount(term) >= KCAL_RANGE[0])
        near = sorted(named, key=lambda e: ((e.start > term.start) != leads, abs(e.start - term.start)))
        nutrient = "calories" if is_energy else next(map(_nutrient, near), "")
        measured |= {nutrient} if move_for(clause, term) else set()
        yield from _figure(clause, term, nutrient, plan)
    for term in named:
        more, wish = _MORE.replace(nutrient=_nutrient(term)), wish_for(clause, term)
        # "No carbs" asks for more than a step, and "I hate this food" for none.
        is_odd = wish == "drop" and (clause.denies(term) or more.nutrient == "calories")
        how = How.GUESS if is_odd else How.VAGUE
        wish = "keep" if more.nutrient in measured or clause.has(Own.USUAL) else wish
        yield from wished(wish, {"more": more, "less drop": more.replace(how="less")}, how)
    if "carbs" in clause.values(Own.NUTRIENT):
        yield from spares(asks.SetKeto(on=not plan.keto))
    if clause.has(Own.USUAL) and not clause.has(Own.DIET_TYPE, Own.MEALS, Kind.FOOD):
        yield Found(asks.UsualFigures())
    elif any(not clause.denies(term) for term in clause.of(Own.HUNGRY)):
        is_at_a_time = clause.has(Own.WORKOUT_TIME, Own.MEAL, Kind.CLOCK, Kind.NUMBER)
        yield Found(_MORE, How.GUESS if is_at_a_time else How.VAGUE)
        yield from spares(_PROTEIN, asks.SetMeals(count=min(plan.meal_frequency + 1, MEALS_RANGE[1])))
    elif not (named or measures or clause.has(Kind.FOOD, Kind.UNIT, Own.MEALS, Own.SNACKS, Own.COST)):
        wishes = {wish_for(clause, term) for term in clause.of(Own.EAT, Own.EXCESS, Own.SHORTFALL)}
        trust = How.VAGUE if clause.has(Own.EAT) and not clause.has(Own.MEAL, Own.DIET_TYPE) else How.GUESS
        yield from (Found(_MORE if wish == "more" else _FEWER, trust) for wish in wishes & {"more", "less"})


def _figure(clause: Clause, term: Term, nutrient: Any, plan: DietPlan) -> Finds:
    """One amount. Where no nutrient is named, grams are likeliest to be of protein."""
    move, value = move_for(clause, term), amount(term)
    if not nutrient:
        nutrient, move = _UNNAMED.get(term.kind), None
        if not nutrient or value <= MEALS_RANGE[1] * 2:
            return
    is_total = nutrient == "calories" and value >= KCAL_RANGE[0]
    is_step = nutrient == "calories" and value < KCAL_RANGE[0] / 2 and term.kind != Own.PERCENT
    if term.kind == Own.PER_KG:
        value *= plan.weight_kg or 0
    elif term.kind == Own.PERCENT:
        now = {"protein": plan.protein_g, "carbs": plan.carbs_g, "fat": plan.fats_g}.get(nutrient)
        is_share = now is not None and (not move or move.how == "set")
        whole = plan.daily_calories / (9 if nutrient == "fat" else 4) if is_share else now
        value *= (whole or plan.daily_calories) / 100
    request = asks.ChangeFigure(nutrient=nutrient, how="set", amount=value or None)
    if move and not move.amount:
        yield Found(request.replace(how=move.how, amount=None), How.VAGUE)
    elif move and not (is_step and move.how == "set" and not clause.has(Kind.PUT)):
        # Nobody cuts 1,800 calories: "cut calories 1800" names the new total.
        said = request if is_total else request.replace(how=move.how)
        is_a_habit = clause.has(Own.EAT) and said.how == "set" and not clause.has(Kind.PUT, Own.LIMIT)
        yield Found(said, How.GUESS if is_a_habit or clause.has(Own.MEAL) or not value else How.SAID)
    if value and not is_step:
        yield Found(request, How.SPARE if move or wish_for(clause, term) == "keep" else How.GUESS)
    for way in ("less", "more"):
        yield from spares(request.replace(how=way, amount=None if is_total else request.amount), wishes=way)


def _meals(clause: Clause, plan: DietPlan) -> Finds:
    now = plan.meal_frequency
    if clause.has(Own.TRAIN, Own.WEEKLY, Kind.MINUTES, Own.COST):
        return
    names_meals = "meals" in clause.values(Kind.UNIT) and not clause.has(Kind.NUMBER)
    counted = [term for term in clause.terms if unit_of(term) in (Own.MEALS, Own.SNACKS)]
    counted += clause.of(Kind.TIMES) * clause.has(Own.DAILY, Own.EAT)
    numbers = [term for term in clause.of(Kind.NUMBER) if clause.after(term) != Kind.FOOD]
    if "meals" in clause.values(Kind.UNIT) and not names_meals:
        counted, numbers = numbers, []
    for term in counted:
        is_snack, move, wish = unit_of(term) == Own.SNACKS, move_for(clause, term), wish_for(clause, term)
        if is_snack and wish == "drop":
            yield Found(asks.SetMeals(count=min(now, 3)))
        elif is_snack and wish in ("want", "like", "") and term.kind == Kind.UNIT:
            yield Found(asks.SetMeals(count=max(now + 1, 4)), How.VAGUE if wish else How.GUESS)
        elif move and move.how == "set":
            mains = [round(amount(each)) for each in clause.of(Own.MEALS)] or [min(now, 3)]
            yield Found(asks.SetMeals(count=move.count(now) + is_snack * mains[0]))
        elif (
            move and not (move.is_met(now) or clause.has(Kind.FOOD)) and (wish, move.amount) != ("drop", now)
        ):
            is_of_dishes = wish == "drop" or clause.has(Own.EXCESS)  # "The meals are too much"
            how = How.SAID if move.amount or move.beyond else How.GUESS if is_of_dishes else How.VAGUE
            yield Found(asks.SetMeals(count=move.count(now)), how)
    if not clause.has(Own.WORKOUT_TIME):
        counts = [round(amount(term)) for term in numbers]
        yield from guesses(*(asks.SetMeals(count=count) for count in counts if 1 < count <= MEALS_RANGE[1]))
    if clause.has(Own.FASTING) or "drop" in (wish_for(clause, term) for term in clause.of(Own.MEAL)):
        yield from guesses(asks.SetMeals(count=2)) * (not clause.has(Kind.FOOD))
    if counted or clause.has(Own.MEAL, Own.FASTING):
        counts = [round(amount(term)) for term in counted if term.kind != Kind.UNIT]
        for way, count in (*(("", count) for count in counts), ("less", now - 1), ("more", now + 1)):
            yield from spares(asks.SetMeals(count=count), wishes=way) * (0 < count <= MEALS_RANGE[1])


def _samples(clause: Clause, plan: DietPlan) -> Finds:
    """How quick and how cheap they are, and when they are eaten."""
    longest = max((meal.total_minutes or 0 for meal in plan.sample_meals), default=0)
    quicker = [asks.SetCookingTime(minutes=each) for each in _QUICKER_MINUTES if each < longest]
    for term in clause.of(Kind.MINUTES) * (not clause.has(Own.TRAIN)):
        is_a_limit = clause.has(Own.LIMIT, Own.ONLY, Own.COOK, Kind.PUT, Kind.LESS, Kind.UNIT)
        is_a_limit &= ("least" in clause.values(Own.LIMIT)) == clause.denies(term)
        is_a_limit &= not clause.has(Own.EXCESS, Own.EAT)
        yield Found(asks.SetCookingTime(minutes=round(amount(term))), How.SAID if is_a_limit else How.GUESS)
    for term in clause.of(Own.COST, Kind.MONEY):
        is_refused = clause.denies(term) or wish_for(clause, term) in ("less", "drop")
        # "It is not too expensive" and "cheap is fine" are remarks.
        is_plain = term.value in (("dear",) if is_refused else ("cheap", "any"))
        is_plain &= not (clause.has(Kind.NOT, Own.KEEP) and clause.has(Kind.IS, Kind.SUBJECT))
        yield Found(asks.SetLowCost(on=term.value != "any"), How.SAID if is_plain else How.GUESS)
    for term in clause.of(Own.MEAL_PREP_LEVEL, Own.WORKOUT_TIME, Own.VARIETY):
        how = How.SPARE if clause.denies(term) else How.SAID
        if term.kind == Own.VARIETY:
            yield Found(asks.OtherSamples(), how)
        elif term.kind == Own.WORKOUT_TIME:
            how = how if clause.has(Own.TRAIN, Own.LOCATION) else How.SPARE
            yield Found(asks.SetWorkoutTime.model_validate({"time": term.value}), how)
        elif term.value == plan.meal_prep_level == "low" and quicker and not clause.has(Kind.MINUTES):
            yield Found(quicker[0], How.VAGUE if how == How.SAID else how)
        else:
            yield Found(asks.SetCooking.model_validate({"level": term.value}), how)
    if clause.has(Own.TRAIN, Own.LOCATION):
        yield from spares(*(asks.SetWorkoutTime(time=each) for each in get_args(WorkoutTime)))
    if clause.has(Own.COOK, Own.FASTER, Own.MEAL_PREP_LEVEL) or Kind.MINUTES in map(unit_of, clause.terms):
        yield from spares(_QUICK, *quicker[:2])


def _diets(clause: Clause, plan: DietPlan, eats_fish: bool) -> Finds:
    diets = []
    for term in clause.of(Own.DIET_TYPE, Own.KETO):
        wish = wish_for(clause, term)
        if term.kind == Own.KETO:
            is_said = wish != "keep" and (wish == "drop") == plan.preferences.keto
            yield Found(asks.SetKeto(on=not plan.preferences.keto), How.SAID if is_said else How.SPARE)
        elif wish not in ("drop", "keep"):
            diets += ["pescatarian"] if eats_fish and term.value == "vegetarian" else term.value.split()
    is_plain = len(set(diets)) == 1 and not clause.has(Kind.MORE, Kind.DAY, Kind.DAYS, Own.MEAL, Own.WEEKLY)
    for diet in diets:
        yield Found(asks.SetDiet.model_validate({"diet": diet}), How.SAID if is_plain else How.GUESS)
    if clause.has(Own.DIET_TYPE, Own.FISH):
        yield from spares(*(asks.SetDiet(diet=diet) for diet in get_args(Diet) if diet != plan.diet_type))


def _foods(clause: Clause, plan: DietPlan) -> Finds:
    wishes = {term.value: wish_for(clause, term) for term in clause.of(Kind.FOOD)[:30]}
    refused = tuple(food for food, wish in wishes.items() if wish in ("drop", "swap"))
    unclear = tuple(food for food, wish in wishes.items() if wish in ("", "less"))
    # To give up meat is a diet, and it is open whether fish goes with it.
    is_a_diet = any("meat" in read_avoid(food).families for food in (*refused, *unclear))
    if is_a_diet:
        yield from guesses(asks.SetDiet(diet="vegetarian"), asks.SetDiet(diet="pescatarian"))
    if liked := [food for food in plan.dislikes if wishes.get(food) in ("like", "want", "keep")]:
        yield Found(asks.ChangeDislikes(foods=tuple(liked), disliked=False))
    if refused or unclear:
        is_for_once = clause.has(Own.MEAL, Kind.DAY, Own.WORKOUT_TIME, Own.SWAP, Kind.HAS)
        how = How.GUESS if unclear or is_for_once else How.SAID
        yield Found(asks.ChangeDislikes(foods=(*refused, *unclear)), how)
    for food, wish in wishes.items():
        if clause.unknown or wish not in ("more", "want", "like", "keep"):
            allergy = _("I am allergic to %(food)s") % {"food": food}  # `core.facts` reads this one.
            yield from spares(asks.ChangeDislikes(foods=(food,)), allergy)
