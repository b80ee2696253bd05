import re
import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import get_args

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.errors import TooLarge
from planner.core.foods.analysis import analyse
from planner.core.language.kinds import Kind
from planner.core.language.lexer import load_table
from planner.core.language.readers.meal_words import Said, vocabulary
from planner.core.language.readers.week import read_week
from planner.core.language.readers.week.frame import Speaker
from planner.core.language.readers.week.ranking import weights
from planner.core.targets import compute_targets
from planner.core.vocabulary import DIET_ORDER, MAIN_MEALS
from planner.core.week import requests as asks
from planner.core.week.checks import breaches, unsafe_plates
from planner.core.week.dish_filter import Wish, contains, meets
from planner.core.week.edits.apply import changed_slots
from planner.core.week.edits.fulfilment import fulfil
from planner.core.week.sentences import choice_for
from planner.core.week.solver.propose import propose
from tests.core import builders
from tests.core.language.week.shorthand import shorthand
from tests.core.week.household import TODAY, WEEK, changed, context, named

HERE = Path(__file__).parent
HOME = context(today=TODAY)
LINES = [
    line for path in sorted(HERE.glob("wordings_*.txt")) for line in path.read_text("utf-8").splitlines()
]
WORDINGS = [line.split(" => ") for line in LINES if " => " in line and line[0] != "#"]
OFFERED = [line.split(" ~> ") for line in LINES if " ~> " in line and line[0] != "#"]


def read(text, week=WEEK, home=HOME, **how):
    return read_week(text, week, home, **how)


def meaning(text, week=WEEK, home=HOME, **how):
    return shorthand(read(text, week, home, **how), week, home)


def critique(text, week=WEEK, home=HOME):
    return fulfil(week, read(text, week, home).requests, home, 1).outcome


def dish_in(week, key):
    return week.dishes[week.slot(key).meal_id]


def test_each_wording_is_read_as_it_is_meant():
    assert {text: found for text, expected in WORDINGS if (found := meaning(text)) != expected} == {}


def test_what_is_not_read_whole_changes_nothing_and_offers_the_right_choice():
    readings = {text: read(text) for text, _expected in OFFERED}
    assert [text for text, reading in readings.items() if reading.requests] == []
    assert [
        t for t, right in OFFERED if right not in [meaning(c.critique) for c in readings[t].choices]
    ] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_choice_that_is_offered_is_read_as_what_it_says(language):
    home = replace(HOME, speaker_id=1)
    with translation.override(language):
        readings = [read(text, home=home) for text, _ in [*OFFERED, *(w for w in WORDINGS if "?" in w[1])]]
        sentences = {choice.critique for reading in readings for choice in reading.choices}
        again = {sentence: read(sentence, home=home) for sentence in sentences}
    assert {len(reading.choices) for reading in readings} <= {0, 2, 3, 4, 5}
    assert len(sentences) > 100
    assert sorted(text for text, reading in again.items() if reading.choices or not reading.requests) == []


WEEKDAYS = tuple(range(7))
COMPARISONS = ("easier", "harder", "lighter", "cheaper", "more_protein")
MONDAY_DINNER, DINNER = asks.OneMeal(day=0, meal="dinner"), {"meals": ("dinner",)}
SAYABLE = [
    asks.SetDish(days=(2,), **DINNER, meal_id=named("Mac and cheese").id),
    asks.SetDish(days=(2,), **DINNER, meal_id=named("Pork chops").id, member_id=2),
    asks.ChangeDish(days=(1, 2, 3), meals=("lunch",), wish=Wish(different=True)),
    *(asks.ChangeDish(days=(3,), **DINNER, wish=Wish(**{name: True})) for name in COMPARISONS),
    asks.ChangeDish(days=(3,), **DINNER, wish=Wish(different=True, diet="vegan", without_words=("tofu",))),
    asks.ChangeDish(days=WEEKDAYS, **DINNER, wish=Wish(with_words=("Tofu",)), times=2),
    asks.Restrict(days=WEEKDAYS, meals=MAIN_MEALS, without_words=("tofu",), fewer=True),
    asks.Restrict(days=(0, 3), meals=MAIN_MEALS, no_red_meat=True),
    asks.Restrict(days=(0, 1, 2), **DINNER, most_minutes=20),
    asks.Restrict(days=WEEKDAYS, **DINNER, kid_friendly=True),
    asks.Restrict(days=(5,), meals=MAIN_MEALS, low_carb=True),
    *(asks.Mark(days=(3,), meals=("lunch",), mark=mark) for mark in ("empty", "eat_out", "lock", "unlock")),
    asks.Mark(days=(3, 4, 5), meals=MAIN_MEALS, mark="empty"),
    asks.Exchange(first=MONDAY_DINNER, second=asks.OneMeal(day=3, meal="lunch")),
    *(asks.Shift(days=WEEKDAYS, meals=MAIN_MEALS, earlier=way) for way in (False, True)),
    *(asks.Attend(days=(3,), **DINNER, **who) for who in ({"away": (2,)}, {"home": (2,)}, {"guests": 3})),
    asks.Attend(days=(3,), **DINNER, guests=0),
    *(asks.SetSide(days=(3,), **DINNER, meal_id=id) for id in (None, named("Garlic bread").id)),
    asks.Batch(cooked=MONDAY_DINNER, days=(1, 2), **DINNER, meal_id=named("Bean chilli").id),
    asks.Batch(cooked=MONDAY_DINNER, freeze=4),
    *(asks.Portions(change=change, days=WEEKDAYS, member_id=2) for change in ("smaller", "larger")),
    asks.Portions(change="more_protein", days=(1,)),
    *(asks.Portions(change=change) for change in ("protein_powder", "no_protein_powder")),
    *(asks.Budget(most=most) for most in (None, 150)),
    asks.PlanOnly(meals=("lunch", "dinner")),
    *(asks.Simplify(leftovers=leftovers) for leftovers in (False, True)),
    *(asks.Happened(day=0, meal="dinner", event=event) for event in ("cooked", "skipped", "postponed")),
    *(asks.Ask(days=(3,), **DINNER, topic=topic) for topic in ("menu", "time", "ingredients", "why", "who")),
    *(asks.Ask(topic=topic) for topic in ("cost", "nutrition")),
    asks.Undo(),
    *(asks.SaveDiet(member_id=2, diet=diet, own_dish=diet == "vegan") for diet in DIET_ORDER),
    asks.SaveDislike(member_id=2, foods=("tofu", "feta")),
    asks.SaveRule(weeknight_minutes=30),
    asks.SaveRule(weekly_budget=90),
    asks.SaveRule(planned_meals=("dinner",)),
    *(asks.SaveStanding(day=3, meal="dinner", meal_id=id) for id in (None, named("Pork chops").id)),
    asks.AddDish(days=(3,), **DINNER, name="Nan’s Monday pie, no peas"),
]


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_kind_of_request_has_a_sentence_that_is_read_back_as_itself(language):
    assert {type(request) for request in SAYABLE} == set(get_args(asks.WeekRequest))
    with translation.override(language):
        sentences = {choice_for(request, HOME).critique: request for request in SAYABLE}
        found = {s: read(s, is_approved=r.kind == "happened").requests for s, r in sentences.items()}
    assert {sentence: each for sentence, each in found.items() if each != (sentences[sentence],)} == {}


def test_a_meal_alone_gets_the_usual_choices():
    assert [choice.label for choice in read("Thursday dinner").choices][:4] == [
        "Something else for Thursday dinner",
        "Something easier for Thursday dinner",
        "Eat out for Thursday dinner",
        "Clear Thursday dinner",
    ]


def test_the_table_of_offers_names_only_cues_that_exist():
    cues = {cue for entry in weights().values() for names in entry[1:] for cue in names.split()}
    known = {*Kind, *Said, *Speaker, *load_table("hints"), "dated", "undated", "several_days", "one_day"}
    known |= {"planned", "definite", "only", "question", "bare", "approved"}
    assert {cue for cue in cues if cue.lstrip("-").partition(":")[0] not in known} == set()


def test_what_was_read_is_offered_alone_however_many_guesses_there_are():
    labels = [choice.label for choice in read("clear Monday lunch, and we have guests on Sunday").choices]
    assert labels[0] == "Clear Monday lunch. 2 guests for Sunday dinner" and "Clear Monday lunch" in labels


def test_several_who_are_away_share_a_sentence():
    home = replace(HOME, eaters=[*HOME.eaters, builders.eater("Leo", id=3)])
    choice = read("Ana and Leo have orchestra on Thursday", home=home).choices[0]
    assert choice.label == "Ana and Leo are away for Thursday dinner"
    assert meaning(choice.critique, home=home) == "thu.d attendance -Ana -Leo"


def test_the_speaker_is_asked_whose_dish_is_meant_and_offered_to_save_a_dislike():
    home = replace(HOME, speaker_id=1)
    choices = read("a separate lunch for me on Thursday", home=home).choices
    assert [meaning(choice.critique) for choice in choices[:2]] == ["thu.l fill for Sam", "thu.l fill"]
    assert meaning("I hate tuna", home=home) == "all fill -tuna; save_dislike 1 tuna"
    assert meaning("we've run out of tuna", home=home) == "all fill -tuna"


def test_without_a_day_it_asks_which_and_takes_a_day_for_an_answer():
    assert read("something easier").question.startswith("Which day?")
    assert meaning("Sunday", earlier="something easier") == "sun.d fill easier"
    assert meaning("Sunday", earlier="no fish") == "?"


def test_every_example_in_the_manual_is_understood():
    page = (HERE.parents[3] / "docs" / "plain-words.md").read_text(encoding="utf-8")
    examples = page.partition("## What is assumed")[0]
    rows = re.findall(r"^\| [^|]+ \| ([^|]+) \| ([^|]+) \|$", examples, re.MULTILINE)[1:]
    readings = {text: read(text) for row in rows for text in row}
    assert len(readings) > 20
    assert [text for text, r in readings.items() if not r.requests] == []
    assert [text for text, r in readings.items() if r.remark] == ["Halal please", "Comida kosher"]


def test_something_easier_changes_only_that_dinner():
    week = critique("Swap Monday dinner for something easier").week
    assert changed_slots(WEEK, week) == {(0, "dinner")}
    assert dish_in(week, (0, "dinner")).effort < dish_in(WEEK, (0, "dinner")).effort


def test_no_red_meat_changes_only_the_meals_that_have_it():
    week = critique("I don't want red meat on Tuesday").week
    assert changed_slots(WEEK, week) == {(1, "lunch"), (1, "dinner")}
    assert not any(dish_in(week, (1, meal)).red_meat for meal in ("breakfast", "lunch", "dinner"))


def test_a_reason_that_names_a_day_leaves_that_day_alone():
    outcome = critique("Remove all of Monday's meals, I'm starting on Tuesday")
    assert outcome.explanation == "Cleared: Monday."


def test_praise_changes_nothing_and_points_to_the_button():
    reading = read("This looks good")
    assert (reading.requests, reading.choices) == ((), ())
    assert "press the button" in reading.remark


def test_pizza_everywhere_breaks_no_rule_and_says_why():
    home = builders.context(builders.starter_dishes())
    before = propose(home, 1)
    outcome = critique("Replace everything with pizza", before, home)
    week = outcome.week
    assert {dish_in(week, key).kind for key in changed_slots(before, week)} == {"pizza"}
    assert [
        slot
        for slot in week.slots
        if slot.meal_id and breaches(dish_in(week, slot.key), slot.key, week.slots, home)
    ] == []
    assert "the dish is for another meal of the day" in outcome.explanation


def test_every_starter_dish_can_be_asked_for_by_its_name():
    home = builders.context(builders.starter_dishes())
    for dish in [dish for dish in home.dishes.values() if dish.meal_type == "dinner"][::4]:
        asked = read(f"{dish.name} on Wednesday", builders.week(), home).requests
        assert asked == (asks.SetDish(days=(2,), meals=("dinner",), meal_id=dish.id),)


def test_what_cannot_be_read_is_said_back_and_what_can_waits_for_a_press():
    reading = read("Clear Monday lunch and frobnicate Friday")
    assert not reading.requests and "Clear Monday lunch" in [choice.label for choice in reading.choices]
    assert reading.remark == "I was not sure of “frobnicate Friday”, so that changes nothing."


def test_an_exchange_with_a_locked_meal_loses_no_dish():
    week = changed(WEEK, (4, "dinner"), locked=True)
    outcome = critique("move Monday dinner to Friday", week)
    assert (outcome.week, [error.code for error in outcome.errors]) == (week, ["locked"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm starting on Friday", "wed thu empty"),
        ("away from Monday onwards", "mon tue empty"),
        ("clear tonight", "?"),
    ],
)
def test_days_follow_a_week_that_starts_on_wednesday(text, expected):
    start = date(2027, 3, 10)
    assert meaning(text, builders.week(week_start=start), replace(HOME, week_start=start)) == expected


def test_a_message_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="2,000"):
        read("x" * 2001)


_SAID = sorted({word for text, _expected in WORDINGS for word in text.split()})
_WORDS = st.sampled_from(_SAID) | st.sampled_from(sorted(vocabulary().words))
_MESSAGES = st.lists(
    st.sampled_from([text for text, _expected in WORDINGS]) | _WORDS | st.text(max_size=6), max_size=9
)
_WARY = context(allergies=["peanuts", "crustaceans"])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(_MESSAGES.map(" ".join))
def test_no_text_crashes_the_reader_or_makes_the_week_unsafe(text):
    reading = read(text, home=_WARY)
    outcome = fulfil(WEEK, reading.requests, _WARY, 1).outcome
    assert reading.requests or reading.choices or reading.remark
    assert unsafe_plates(outcome.week, _WARY) == []


def _calls_to_read(text):
    calls = []
    read(text)
    sys.setprofile(lambda *_event: calls.append(None))
    try:
        read(text)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    "phrase", ["no fish, ", "mon lunch and ", "swap tue. ", "chicken or ", "not zzz ", "too hard "]
)
def test_the_work_grows_in_line_with_the_text(phrase):
    assert _calls_to_read(phrase * 120) < 5 * _calls_to_read(phrase * 30)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("the kids are coming for Sunday dinner", "How many guests?"),
        ("my sister and her kids are coming on Sunday", "How many guests?"),
        ("halal please", "cannot tell whether meat"),
        ("is the chicken halal?", "cannot tell whether meat"),
        ("we keep kosher", "keep meat and milk apart"),
    ],
)
def test_what_words_cannot_do_is_answered_with_the_way_to_do_it(text, hint):
    assert hint in f"{read(text).remark} {read(text).question}"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("observance", "foods"),
    [("halal", ["ham", "wine", "gelatine"]), ("kosher", ["bacon", "prawns", "mussels"])],
)
def test_an_observance_leaves_its_foods_out_in_either_language(language, observance, foods):
    with translation.override(language):
        wish = read(observance).requests[0].wish
    plain = builders.dish("Supper", "dinner", 1)
    dishes = {
        food: plain.replace(composition=analyse([f"50 g {food}"], 1).composition) for food in [*foods, "cod"]
    }
    assert [food for food, dish in dishes.items() if meets(dish, wish, None)] == ["cod"]


@pytest.mark.parametrize("food", ["prawns", "chicken"])
def test_a_food_that_is_asked_out_of_the_week_is_no_extra_either(food):
    cutting = builders.eater(targets=compute_targets(builders.profile(objective="fat_loss")))
    home = builders.context(builders.starter_dishes(), [cutting])

    def has_it(week):
        return any(contains(week.dishes[extra.meal_id], food) for extra in week.extras)

    week = next(filter(has_it, (propose(home, seed) for seed in range(30))))
    assert not has_it(critique(f"no more {food}", week, home).week)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm away on Tuesday", "tue attendance -Sam"),
        ("I'm out for dinner Thursday", "thu.d attendance -Sam"),
        ("I won't be home for lunch tomorrow", "wed.l attendance -Sam"),
        ("I have a work dinner on Thursday", "thu.d attendance -Sam"),
        ("No dinner for me on Monday", "mon.d attendance -Sam"),
        ("I'm skipping breakfast on Monday", "mon.b attendance -Sam"),
        ("I'm away Monday and out on Thursday", "mon thu.d attendance -Sam"),
        ("I'm away Monday and we're out on Thursday", "mon attendance -Sam; thu.d eat_out"),
        ("no estoy el martes", "tue attendance -Sam"),
        ("El jueves ceno fuera", "thu.d attendance -Sam"),
        ("el lunes no voy a estar", "mon attendance -Sam"),
        ("don't count me for dinner on Thursday", "thu.d attendance -Sam"),
        ("no cuentes conmigo el jueves para cenar", "thu.d attendance -Sam"),
        ("just me for dinner on Thursday", "thu.d attendance -Ana"),
        ("el martes ceno sola", "tue.d attendance -Ana"),
        ("I'm not around Thursday evening", "thu.d attendance -Sam"),
        ("I'm off to Berlin on Wednesday", "wed attendance -Sam"),
        ("I can't do dinner on Thursday", "thu.d attendance -Sam"),
        ("tengo guardia el miércoles, no me pongas cena", "wed.d attendance -Sam"),
        ("I'm working nights Monday so won't need dinner", "mon.d attendance -Sam"),
        ("We're away on Tuesday", "tue empty"),
        ("no estamos el martes", "tue empty"),
        ("Ana and I are away on Tuesday", "tue empty"),
        ("Ana y yo no estamos el martes", "tue empty"),
        ("I'm eating out with Ana on Thursday", "thu.d eat_out"),
        ("I think Ana is away on Tuesday", "tue attendance -Ana"),
        ("I think we're out on Thursday", "thu.d eat_out"),
        ("I'm ordering pizza on Thursday", "thu.d eat_out"),
        ("I'd like to eat out on Thursday", "thu.d eat_out"),
        ("I don't want to cook on Thursday", "thu.d eat_out"),
        ("Clear Monday for me", "mon empty"),
        ("Remove all of Monday's meals, I'm starting on Tuesday", "mon empty"),
    ],
)
def test_i_is_the_member_who_speaks_and_we_is_everyone(text, expected):
    assert meaning(text, home=replace(HOME, speaker_id=1)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm in Chicago Wednesday through Thursday", "wed thu attendance -Sam"),
        ("el miércoles estoy en Sevilla", "wed attendance -Sam"),
        ("no lunches this week, I eat at work", "plan_only breakfast dinner"),
    ],
)
def test_where_the_speaker_will_be_is_one_press_away(text, expected):
    home = replace(HOME, speaker_id=1)
    assert expected in [meaning(choice.critique, home=home) for choice in read(text, home=home).choices]


def test_i_is_everyone_for_someone_who_lives_alone():
    alone = replace(HOME, eaters=HOME.eaters[:1], speaker_id=1)
    assert meaning("I'm away on Tuesday, and I'm out on Thursday", home=alone) == ("thu.d eat_out; tue empty")


def test_the_speaker_can_go_with_another_member_and_come_back():
    home = replace(HOME, eaters=[*HOME.eaters, builders.eater("Leo", id=3)], speaker_id=1)
    week = critique("Ana and I are away on Monday", home=home).week
    assert [plate.member_id for plate in week.slot((0, "dinner")).plates] == [3]
    assert critique("I'm home on Monday after all", week, home).week.slot((0, "dinner")).absent == (2,)


@pytest.mark.parametrize("text", ["Ana is home for lunch on Monday", "Ana come en casa el lunes a mediodía"])
def test_a_member_can_be_in_for_a_meal_that_they_usually_eat_elsewhere(text):
    at_school = replace(HOME.eaters[1], misses=frozenset((day, "lunch") for day in range(5)))
    home = replace(HOME, eaters=[HOME.eaters[0], at_school])

    def eating(week):
        return [[plate.member_id for plate in week.slot((day, "lunch")).plates] for day in (0, 1)]

    outcome = critique(text, home=home)

    assert outcome.explanation == "At home this once, Ana: Monday lunch."
    assert eating(outcome.week) == eating(propose(home, 1, outcome.week)) == [[1, 2], [1]]
    assert eating(critique("Ana is away on Monday", outcome.week, home).week) == [[1], [1]]


@pytest.mark.parametrize(
    ("text", "button"),
    [
        ("bigger portion for me at Thursday lunch", "Larger portions on Thursday, just for Sam"),
        ("ración más pequeña para Ana en la cena del jueves", "Smaller portions on Thursday, just for Ana"),
    ],
)
def test_a_portion_at_one_meal_is_offered_for_its_day(text, button):
    reading = read(text, home=replace(HOME, speaker_id=1))
    assert (reading.requests, reading.choices[0].label) == ((), button)


RICE = named("Steamed rice").id
THURSDAY = TODAY + timedelta(days=2)
ON_THURSDAY = context(today=THURSDAY, settled_before=THURSDAY)


def served(week, key):
    return {week.dishes[plate.meal_id].name for plate in week.slot(key).plates}


@pytest.mark.parametrize("text", ["no rice for the week's dinners", "quita el arroz del martes", "no rice"])
def test_a_food_that_is_left_out_is_no_side_either_and_the_dish_stays(text):
    week = critique("a side of rice on Tuesday").week
    assert served(week, (1, "dinner")) == {"Beef tacos", "Steamed rice"}
    outcome = critique(text, week)
    assert "Beef tacos" in served(outcome.week, (1, "dinner"))
    assert "Steamed rice" not in served(outcome.week, (1, "dinner"))
    assert "Tuesday dinner" in outcome.explanation and "Already" not in outcome.explanation


def test_a_new_dish_comes_without_the_side_that_was_left_out():
    dishes = [
        dish.replace(sides=(RICE,)) if dish.meal_type == "dinner" else dish for dish in HOME.dishes.values()
    ]
    week = critique("no rice on Thursday", home=context(dishes, today=TODAY)).week
    assert dish_in(week, (3, "dinner")) != dish_in(WEEK, (3, "dinner"))
    assert RICE not in week.slot((3, "dinner")).sides


def test_less_of_a_food_counts_the_sides():
    week = critique("satay dip with the lasagne").week
    assert served(week, (5, "dinner")) == {"Lasagne", "Satay dip"}
    assert served(critique("less peanuts", week).week, (5, "dinner")) == {"Lasagne"}


def test_a_food_that_is_left_out_of_a_day_leaves_a_persons_own_dish():
    week = critique("Mac and cheese for Ana on Wednesday").week
    outcome = critique("no cheddar on Wednesday", week)
    assert "Mac and cheese" in served(week, (2, "dinner")) - served(outcome.week, (2, "dinner"))
    assert "Ana has " in outcome.explanation and "Baked salmon" in served(outcome.week, (2, "dinner"))


def test_a_locked_meal_keeps_its_side_and_says_so():
    week = changed(critique("a side of rice on Tuesday").week, (1, "dinner"), locked=True)
    outcome = critique("no rice on Tuesday", week)
    assert (outcome.week, [error.code for error in outcome.errors]) == (week, ["locked"])


def test_the_meal_that_others_copy_is_kept_by_another_proposal():
    week = critique("same lunch Tuesday to Thursday").week
    for seed in range(3):
        again = propose(HOME, seed, week)
        assert {dish_in(again, (day, "lunch")).name for day in (1, 2, 3)} == {"Ham sandwich"}


def test_oatmeal_is_a_porridge_of_oats():
    home = builders.context(builders.starter_dishes())
    named_so = {dish.name: dish for dish in home.dishes.values()}
    for other in ("Quinoa porridge with pear and cinnamon", "Greek yoghurt with oats"):
        week = builders.week({(0, "breakfast"): named_so[other]})
        asked = read("oatmeal for breakfast on Monday", week, home).requests
        for seed in range(8):
            dish = dish_in(fulfil(week, asked, home, seed).outcome.week, (0, "breakfast"))
            assert contains(dish, "oats") and "yoghurt" not in dish.name


def test_a_dish_that_is_pushed_out_of_the_week_is_named_once():
    week = changed(WEEK, (6, "lunch"), meal_id=WEEK.slot((6, "dinner")).meal_id)
    assert critique("push everything back a day", week).explanation.count("Roast chicken") == 1


@pytest.mark.parametrize(
    "text",
    [
        "mejor el viernes",
        "make it Friday instead",
        "ponlo el viernes",
        "let's do Friday",
        "change it to Thursday",
        "cámbialo al jueves",
    ],
)
def test_a_correction_of_the_day_replaces_no_meal_there(text):
    assert meaning(text) == "?"


@pytest.mark.parametrize(
    "text",
    ["we got a takeaway last night instead", "ayer al final pedimos pizza", "we skipped dinner yesterday"],
)
def test_what_is_told_of_the_past_gets_buttons_for_yesterday(text):
    labels = [choice.label for choice in read(text, home=ON_THURSDAY, is_approved=True).choices]
    assert "Wednesday" in labels[0] and "We skipped Wednesday dinner" in labels


def test_a_report_on_a_dish_that_is_past_and_due_again_asks_which():
    week = changed(WEEK, (6, "dinner"), meal_id=named("Chicken curry").id)
    reading = read("we didn't make the curry", week, ON_THURSDAY, is_approved=True)
    assert not reading.requests
    assert {"We skipped Monday dinner", "We skipped Sunday dinner"} <= {c.label for c in reading.choices}


def test_a_food_to_use_up_is_offered_for_dinners_and_not_as_a_dislike():
    week, home = changed(WEEK, (5, "dinner"), guests=2), replace(HOME, speaker_id=1)
    labels = [choice.label for choice in read("I've got half a block of tofu to use up", week, home).choices]
    assert labels[0].startswith("Tofu")
    assert [label for label in labels if "no tofu" in label or "guests" in label] == []


def test_how_long_without_a_day_is_answered_for_the_dinners():
    assert "Wednesday dinner: Baked salmon takes" in critique("how long does that take?").explanation


def test_a_dish_that_is_asked_for_every_day_is_chosen_on_each():
    home = builders.context(builders.starter_dishes())
    plain = next(dish for dish in home.dishes.values() if dish.name == "Scrambled eggs on toast")
    week = builders.week({(day, "breakfast"): plain for day in range(7)})
    week = critique("oatmeal for breakfast every day", week, home).week
    assert [day for day in range(7) if not week.slot((day, "breakfast")).asked] == []


def test_more_of_a_food_spares_the_dishes_that_were_chosen():
    taken = changed_slots(WEEK, critique("tofu this week").week)
    week = changed(WEEK, *taken, asked=True)
    instead = changed_slots(week, critique("tofu this week", week).week)
    assert instead and instead != taken
