import pytest

from planner.core.errors import TooLarge
from planner.core.language.readers.needs import read_equipment, read_limitations
from planner.core.language.readers.workout import read_workout
from planner.core.workout import build_programme
from planner.core.workout.changes import with_requests
from tests.core.builders import MONDAY
from tests.core.workout.builders import asked_for, preferences

NOW = preferences()
CHANGES = [
    (
        {"frequency": 3},
        "3 days instead of 4|Can we do three days a week?|3 instead of 4 days|from 4 days to 3|"
        "one day less|fewer days|4 days is too many|I can only train 3x a week|I can't do 4 days|"
        "not 4 days, 3|3 días en vez de 4|un día menos|solo puedo tres veces por semana|"
        "reduce it to 3 days|Yes, but make it 3 days",
    ),
    (
        {"frequency": 5},
        "add a day|one more day|5 days please|I want to train more often|cinco días|otro día más",
    ),
    (
        {"duration_minutes": 60},
        "I don't have time for 90 minutes|an hour at most|shorter sessions|90 min is too long|"
        "the workouts are too long|make it 60 minutes|30 minutes shorter|I can't do more than 60 minutes|"
        "no tengo tiempo para 90 minutos|una hora|sesiones más cortas|I don't have that much time|"
        "1 hour a day",
    ),
    (
        {"duration_minutes": 45},
        "I don't have time for 90 minutes, only 45|45 mins instead of 90|forty five minutes|"
        "I only have 45 minutes|90 minutes is too long, can we do 45?",
    ),
    ({"duration_minutes": 75}, "1h15|1.25 hours|1 hour 15 minutes|cut it by 15 minutes"),
    (
        {"frequency": 3, "duration_minutes": 30},
        "3 days and half an hour|3 days, 30 minutes each|tres días de 30 minutos",
    ),
    (
        {"extra_cardio": 1},
        "more cardio|add some cardio|not enough cardio|I'd like cardio too|más cardio|"
        "add 20 minutes of cardio|can you include more cardio?",
    ),
    (
        {"extra_cardio": -1},
        "less cardio|no cardio|too much cardio|I hate cardio|I don't want cardio|sin cardio|no quiero cardio",
    ),
    (
        {"split": "upper_lower"},
        "I'd prefer upper/lower|upper lower split|upper-lower rather than full body|prefiero torso/pierna",
    ),
    ({"split": "push_pull_legs"}, "PPL|switch to push/pull/legs|push pull legs please"),
    ({"location": "home"}, "at home instead of the gym|no gym|I can't go to the gym|mejor en casa"),
    ({"limitations": ("knee",)}, "my knee hurts|I have bad knees|me duele la rodilla|go easy on my knees"),
    ({"limitations": ("impact",)}, "no jumping|low impact please|sin saltos"),
    ({"limitations": ("heart",)}, "I get chest pain|me duele el pecho"),
    ({"emphasis": ("biceps", "triceps")}, "more arms|focus on arms|más brazos"),
    ({"emphasis": ("back",)}, "more back work"),
    ({"missing_equipment": ("barbell",)}, "no barbell|my gym doesn't have a barbell|sin barra"),
    ({"equipment": ("bands",)}, "I bought resistance bands|tengo bandas elásticas"),
    ({"extra_stretching": True}, "more stretching|añade estiramientos"),
    ({"fitness_level": "beginner"}, "this is too hard|make it easier|más fácil"),
    ({"frequency": 2}, "drop 2 days"),
    ({"frequency": 3}, "can u knock a day off|trim it to 3 days|knock it down to 3 days"),
    ({"extra_cardio": 1}, "squeeze in some cardio"),
    ({"extra_cardio": -1}, "I have no time for cardio|shorter cardio"),
    ({"variation": 1}, "different exercises|otros ejercicios"),
    (
        {"frequency": 3, "weekdays": (0, 2, 4)},
        "Mon, Wed and Fri|lunes, miércoles y viernes",
    ),
    ({"weekdays": (0, 1, 3, 5)}, "move Friday to Saturday|Saturday instead of Friday"),
    ({"weekdays": (0, 1, 3, 5), "days_off": (4,)}, "not on Fridays|los viernes no puedo"),
    ({"frequency": 3, "weekdays": (0, 2, 4), "days_off": (5, 6)}, "3 days on weekdays"),
    ({"other_limitations": ("dizzy",)}, "I get dizzy when I train"),
]


@pytest.mark.parametrize(
    ("text", "fields"), [(text, fields) for fields, texts in CHANGES for text in texts.split("|")]
)
def test_a_change_is_understood_and_touches_nothing_else(text, fields):
    assert asked_for(text, NOW) == NOW.replace(**fields)


@pytest.mark.parametrize(
    ("text", "gone", "kept"),
    [
        ("no lunges", "reverse_lunge", "goblet_squat"),
        ("I don't like lunges or deadlifts", "barbell_deadlift", "goblet_squat"),
        ("swap lunges for squats", "side_lunge", "goblet_squat"),
        ("squats instead of lunges", "side_lunge", "goblet_squat"),
        ("leave lunges out", "side_lunge", "goblet_squat"),
        ("lunges hurt", "side_lunge", "goblet_squat"),
        ("no barbell squats", "barbell_back_squat", "goblet_squat"),
        ("I can't do pull-ups", "pull_up", "lat_pulldown"),
        ("remove the dead bug", "dead_bug", "plank"),
        ("no running", "easy_run", "brisk_walk"),
        ("sin zancadas", "reverse_lunge", "goblet_squat"),
        ("no me gusta el peso muerto rumano", "barbell_romanian_deadlift", "barbell_deadlift"),
    ],
)
def test_an_unwanted_exercise_leaves_the_programme(text, gone, kept):
    changed = asked_for(text, NOW)
    out = {*changed.excluded, *changed.swaps}
    assert changed.replace(excluded=(), swaps={}) == NOW
    assert gone in out and kept not in out
    plan = build_programme(changed, MONDAY, 0)
    assert not {key for each in plan.exercises for key in (each.key, each.substitute_key)} & out


def test_only_rules_out_all_other_equipment():
    assert asked_for("I only have dumbbells", NOW).available_equipment == ("dumbbells",)


def test_a_gym_has_what_the_home_lacked():
    home = NOW.replace(location="home", missing_equipment=("bench",))
    assert asked_for("I joined a gym", home) == NOW


def test_a_change_can_be_taken_back():
    assert asked_for("bring back lunges", asked_for("no lunges", NOW)).excluded == ()
    assert asked_for("Stop allowing for: knees", NOW.replace(limitations=("knee",))) == NOW


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Yes, looks perfect!",
        "Why only 4 days?",
        "what is a deadlift?",
        "I don't want more cardio",
        "I'd rather swim for cardio",
        "I love lunges",
        "4 days is fine",
        "why 3 sets?",
        "go back",
        "no",
        "hmm, not sure",
        "¿por qué no hay cardio?",
        "how much time between sets?",
        "no, that's too much",
        "tell me more about the split",
        "rest 2 minutes between sets",
        "I can't wait to go to the gym",
    ],
)
def test_other_talk_changes_nothing(text):
    assert asked_for(text, NOW) is None


@pytest.mark.parametrize("text", ["9 days", "one day a week", "10 minutes", "4 hours", "9" * 400 + " days"])
def test_a_change_out_of_range_gets_a_question(text):
    plan = build_programme(NOW, MONDAY, 0)
    wanted, declined = with_requests(plan, read_workout(text, plan).requests)
    assert wanted == NOW
    assert [reason.message[-1] for reason in declined.values()] == ["?"]


def test_an_overlong_message_is_refused():
    with pytest.raises(TooLarge):
        asked_for("more cardio " * 200, NOW)


@pytest.mark.parametrize(
    ("words", "equipment", "unknown"),
    [
        (["dumbbells", "cables"], "dumbbells cables", ()),
        (["resistance_bands", "Pull-up bar", "yoga mat"], "bands pull_up_bar", ()),
        ("a pair of dumbells and a bench", "dumbbells bench", ()),
        ("no barbell, just a kettlebell", "kettlebell", ()),
        ("rowing machine & squat rack", "rower rack", ()),
        ("mancuernas, pesa rusa y barra de dominadas", "dumbbells kettlebell pull_up_bar", ()),
        (["none", "bodyweight only", "no equipment", "nada"], "", ()),
        ("bands and a sledgehammer", "bands", ("a sledgehammer",)),
    ],
)
def test_equipment_is_read_from_everyday_words(words, equipment, unknown):
    reading = read_equipment(words)
    assert (reading.equipment, reading.not_understood) == (tuple(equipment.split()), unknown)


LIMITATIONS = [
    (
        "",
        False,
        "none|no injuries|Nope, I'm healthy|no heart problems|n/a|my knees are fine|ninguna|"
        "no tengo lesiones|never had chest pain or fainting|no injuries or health conditions|"
        "none of those|None that I know of|nothing to report|no, none of these apply",
    ),
    (
        "knee",
        False,
        "bad knee|knee_injury|I can't bend my knee|no cartilage in my knee|no injuries except my knee|"
        "torn ACL|me duele la rodilla|I hurt my knee skiing|my knee is not fine|"
        "bad knee, no heart problems",
    ),
    (
        "back shoulder",
        False,
        "lower back pain and a sore shoulder|sciatica, rotator cuff|hernia discal y hombro",
    ),
    ("wrist", False, "carpal tunnel|weak wrists"),
    ("impact", False, "no jumping"),
    ("pregnancy", False, "I'm pregnant|estoy embarazada"),
    (
        "heart",
        True,
        "heart disease|chest pain when I run|I sometimes faint|I passed out last month|tuve un infarto|"
        "no injuries but I have angina|no injuries just a heart condition",
    ),
    ("", True, "fibromyalgia|high blood pressure|I have an injury|asma"),
    ("knee", True, "bad knee and lupus|bad knee with epilepsy"),
]


@pytest.mark.parametrize(
    ("text", "keys", "held"),
    [(text, keys, held) for keys, held, texts in LIMITATIONS for text in texts.split("|")],
)
def test_limitations_are_read_on_the_safe_side(text, keys, held):
    reading = read_limitations(text)
    assert (reading.limitations, reading.needs_clearance) == (tuple(keys.split()), held)


def test_conditions_that_limit_targets_do_not_hold_the_programme():
    reading = read_limitations(["kidney disease", "type 2 diabetes"])
    assert (reading.conditions, reading.needs_clearance) == (("kidney_disease", "medicated_diabetes"), False)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("add dips", "chest_dip"),
        ("add shrugs", "barbell_shrug"),
        ("add hanging leg raises", "hanging_leg_raise"),
    ],
)
def test_some_exercises_come_only_when_asked_for(text, key):
    usual = preferences(fitness_level="advanced", frequency=6)
    before, after = (build_programme(each, MONDAY, 0) for each in (usual, asked_for(text, usual)))

    assert key in {each.key for each in after.exercises} - {each.key for each in before.exercises}
