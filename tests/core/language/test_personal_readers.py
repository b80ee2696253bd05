import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.diet import DietPreferences, build_diet_plan
from planner.core.facts import read_facts
from planner.core.language.assent import is_clear_assent
from planner.core.language.readers.diet import read_diet
from planner.core.language.readers.workout import read_workout
from tests.core.builders import library, profile
from tests.core.language.shorthand import are_spelt, rows
from tests.core.workout.builders import programme

PROGRAMME = programme(primary_goal="general_fitness")
DIET = build_diet_plan(DietPreferences(), profile(objective="fat_loss", weight_kg=80), library(4))
READERS = {"workout": lambda text: read_workout(text, PROGRAMME), "diet": lambda text: read_diet(text, DIET)}
ROWS = [(kind, *row) for kind in READERS for row in rows(f"{kind}_wordings.txt")]


@pytest.mark.parametrize(("kind", "message", "meaning"), ROWS, ids=[row[1] for row in ROWS])
def test_a_wording_is_understood_and_nothing_more(kind, message, meaning):
    read = READERS[kind]
    reading = read(message)
    if meaning == ["answer"]:
        assert reading.remark and not reading.requests
    elif meaning[:1] == ["?"]:
        assert not reading.requests and 2 <= len(reading.choices) <= 5
        pressed = (read(choice.critique).requests for choice in reading.choices)
        assert not meaning[1:] or any(are_spelt(each, meaning[1:]) for each in pressed)
    else:
        assert are_spelt(reading.requests, meaning), reading


@pytest.mark.parametrize("message", ["my knee is better now", "ya tengo bien la rodilla"])
def test_a_joint_that_is_better_is_heard_as_that(message):
    reading = read_workout(message, programme(limitations=("knee",)))
    assert are_spelt(reading.requests, ["limitation:better:knee"])


@pytest.mark.parametrize(
    ("kind", "question", "part"),
    [
        ("workout", "Why this split?", "one half of the body rests"),
        ("workout", "what's on Wednesday?", "Wednesday: no workout."),
        ("workout", "how long should I rest", "seconds between sets"),
        ("diet", "why so much protein?", f"Protein: {round(DIET.protein_g)} g a day"),
        ("diet", "can I have wine?", "cannot tell whether a food is safe"),
        ("diet", "¿puedo tomar vino?", "cannot tell whether a food is safe"),
        ("diet", "how fast will I lose weight?", "kg a week"),
    ],
)
def test_a_question_is_answered_from_the_plan(kind, question, part):
    assert part in READERS[kind](question).remark


def test_an_allergen_beside_unknown_words_is_offered_as_an_allergy_too():
    pressed = [read_facts(each.critique, "personal") for each in read_diet("milk ruins my day", DIET).choices]
    assert ("milk",) in [each.stated("allergy") for each in pressed]


def test_a_figure_that_no_programme_can_have_is_not_offered():
    assert not any("360" in each.label for each in read_workout("I sleep 6 hours", PROGRAMME).choices)


def test_an_answer_has_no_figures_for_someone_who_hides_them():
    assert not any(map(str.isdigit, read_diet("how many calories?", DIET, shows_numbers=False).remark))


WORDS = sorted({word for row in ROWS for word in row[1].split()})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(list(READERS)), st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12))
def test_no_message_is_a_dead_end(kind, words):
    reading = READERS[kind](" ".join(words))
    assert reading.requests or reading.remark or 2 <= len(reading.choices) <= 5


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", READERS)
def test_a_question_about_nothing_known_gets_questions_that_have_answers(kind, language):
    with translation.override(language):
        lost = READERS[kind]("what is a zorble?")
        answers = {READERS[kind](each.critique).remark for each in lost.choices[:3]}
    assert len(answers - {"", lost.remark}) == 3


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", READERS)
def test_approval_is_offered_unless_the_message_objects(kind, language):
    with translation.override(language):
        offers = [READERS[kind](text).choices for text in ("tickety-boo, crack on", "too much zorble")]
    assert [any(is_clear_assent(each.critique) for each in choices) for choices in offers] == [True, False]
