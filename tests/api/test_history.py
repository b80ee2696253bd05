"""Importing workouts from other apps, and the sets in the API."""

import io
from datetime import date
from uuid import uuid4

import pytest
from django.db import connection
from openpyxl import Workbook

from planner.actions.training.log import log_sets, set_note
from planner.core.formats.wording import phrases
from planner.core.workout.exercises import exercise_library
from planner.core.workout.log import NamedSet, SetFigures
from planner.core.workout.names import identify
from planner.queries.training_log import named_sets, notes_of
from tests.conftest import Api, signed_in

STRONG = """\
Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE
2024-02-10 16:46:13,"Push, heavy",1h,Bench Press (Barbell),W,135,8,0,0,,Slept badly,
2024-02-10 16:46:13,"Push, heavy",1h,Bench Press (Barbell),1,225,5,0,0,,,
2024-02-10 16:46:13,"Push, heavy",1h,Bench Press (Barbell),Rest Timer,0,0,0,90,,,
2024-02-10 16:46:13,"Push, heavy",1h,Plank,1,0,0,0,45,,,
"""
STRONG_WITH_UNITS = """\
Date;Workout Name;Exercise Name;Set Order;Weight;Weight Unit;Reps;RPE;Distance;Distance Unit;Seconds;Notes
2024-02-10 16:46:13;Push;Bench Press (Barbell);W;135;lbs;8;;;;0;
2024-02-10 16:46:13;Push;Bench Press (Barbell);1;102,06;kg;5;;;;0;
2024-02-10 16:46:13;Push;Plank;1;;;0;;;;45;
"""
HEVY = """\
title,start_time,end_time,description,exercise_title,superset_id,exercise_notes,set_index,set_type,\
weight_kg,reps,distance_km,duration_seconds,rpe
Push,"10 Feb 2024, 17:18","10 Feb 2024, 18:00",,Bench Press (Barbell),,,0,warmup,61.235,8,,,
Push,"10 Feb 2024, 17:18","10 Feb 2024, 18:00",,Bench Press (Barbell),,,1,failure,102.058,5,,,
Push,"10 Feb 2024, 17:18","10 Feb 2024, 18:00",,Plank,,,0,normal,,,,45,
"""
FITNOTES = """\
Date,Exercise,Category,Weight,Weight Unit,Reps,Distance,Distance Unit,Time
2024-02-10,Flat Barbell Bench Press,Chest,100.0,kgs,5,,,
2024-02-10,Flat Barbell Bench Press,Chest,100.0,kgs,5,,,
2024-02-10,=Sled drag,Legs,80.0,kgs,1,,,
2024-02-11,Rowing,Cardio,,,,2.0,km,0:08:30
"""


@pytest.fixture
def member(bare_account):
    return bare_account.member


def upload(member, content, query=""):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return Api(member.account).client.post(
        f"/api/v1/members/{member.pk}/history/import{query}", {"file": file}
    )


def logged(member):
    return [
        (name, round(each.weight_kg, 1), each.reps, each.seconds, each.kind)
        for _day, name, each in named_sets(member)
    ]


@pytest.mark.parametrize("content", [STRONG, STRONG_WITH_UNITS, HEVY])
def test_each_app_gives_the_same_sets_and_the_others_add_nothing(member, content):
    answer = upload(member, content, "?unit=lb").json()

    assert (answer["sets"], answer["weigh_ins"], answer["skipped"]) == (3, 0, [])
    assert logged(member) == [
        ("Barbell bench press", 61.2, 8, 0, "warm_up"),
        ("Barbell bench press", 102.1, 5, 0, "work"),
        ("Plank", 0, 0, 45, "work"),
    ]
    assert [upload(member, again, "?unit=lb").json()["sets"] for again in (STRONG, HEVY)] == [0, 0]


def test_a_file_without_a_unit_is_asked_about(member):
    answer = upload(member, STRONG)

    assert (answer.status_code, answer.json()["error"], logged(member)) == (400, "unit_needed", [])


def test_equal_rows_are_separate_sets_and_other_names_become_own_exercises(member):
    first = upload(member, FITNOTES).json()
    one_more = upload(member, FITNOTES + FITNOTES.splitlines()[1]).json()

    assert (first["sets"], first["own_exercises"], one_more["sets"]) == (4, ["=Sled drag"], 1)
    assert logged(member)[-1] == ("Rowing machine", 0, 0, 510, "work")


def test_bad_rows_are_named_and_the_rest_is_kept(member):
    rows = ["soon,Squat,60,5", "2024-02-10,Squat,heavy,5", "2024-02-10,,60,5", "2024-02-10,Squat,62,5,5"]
    rows += ["2999-01-01,Squat,60,5", "2024-02-10,Squat,6000,5", "2024-02-10,Squat,6.0E+01,5"]
    answer = upload(member, "\n".join(["My log", "Date,Exercise,Weight (kg),Reps", *rows])).json()

    assert (answer["sets"], [each["row"] for each in answer["skipped"]]) == (1, [3, 4, 5, 6, 7, 8])
    assert "heavy" in answer["skipped"][1]["reason"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Name,Type\nToast,breakfast",
        b"\x89PNG\xff\x00\x81",
        b"PK\x03\x04",
        b"Date,Weight (kg),Reps\n2024-02-10,80,5",
    ],
)
def test_another_kind_of_file_is_refused(member, content):
    assert upload(member, content).status_code == 400


def test_a_workbook_with_a_row_for_several_sets(member):
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["Fecha", "Ejercicio", "Series", "Repeticiones", "Peso (kg)"],
        ["25/02/2024", "RDL", 2, 8, 62.5],
    ):
        book.active.append(row)
    book.save(file)
    upload(member, file.getvalue())

    assert logged(member) == [("Barbell Romanian deadlift", 62.5, 8, 0, "work")] * 2


@pytest.mark.parametrize("word", ["NaN", "n/a", "?"])
def test_a_word_for_no_weight_is_bodyweight_only_where_there_is_no_load(member, word):
    rows = [f"2024-02-10,{name},{word},5" for name in ("Bench press", "Sled drag", "Push-up")]
    answer = upload(member, "\n".join(["Date,Exercise,Weight (kg),Reps", *rows])).json()

    assert [each["row"] for each in answer["skipped"]] == [2, 3]
    assert logged(member) == [("Push-up", 0, 5, 0, "work")]


def test_the_export_reads_back_the_same(member):
    for content in (STRONG, FITNOTES):
        upload(member, content, "?unit=lb")
    site, before = signed_in(member.account), (logged(member), notes_of(member))
    exported = site.get(f"/members/{member.pk}/history/workouts.csv").content

    assert b",'=Sled drag," in exported
    assert upload(member, exported).json()["sets"] == 0
    for rows in (member.sets, member.training_days):
        rows.all().delete()
    page = site.post(f"/members/{member.pk}/history/", {"file": io.BytesIO(exported)})
    assert "7 sets added" in page.text
    assert (logged(member), notes_of(member)) == before


@pytest.mark.parametrize("places", [1, 2])
def test_pounds_that_come_back_as_rounded_kilograms_add_nothing(member, places):
    def sheet(unit, loads):
        return "\n".join([f"Date,Exercise,Weight ({unit}),Reps", *(f"2024-02-10,Squat,{w},5" for w in loads)])

    pounds = range(5, 500, 5)
    assert upload(member, sheet("lb", pounds)).json()["sets"] == len(pounds)

    kilograms = [round(each * 0.45359237, places) for each in pounds]
    assert upload(member, sheet("kg", kilograms)).json()["sets"] == 0
    assert upload(member, sheet("lb", [135.5])).json()["sets"] == 1


def test_every_name_of_the_library_means_its_own_exercise():
    for key, each in exercise_library().items():
        assert (identify(each.name.en).key, identify(each.name.es).key) == (key, key)
    for key, names in phrases("exercises", "names").items():
        assert {name: identify(name).key for name in names} == dict.fromkeys(names, key)


def test_workout_notes_come_in_and_leave_a_written_note_alone(member):
    kept, moved, new = (date(2024, 2, day) for day in (10, 11, 12))
    set_note(member, kept, "Mine")
    member.training_days.create(date=moved, moved_from=kept)
    rows = [f"{day},Squat,60,5,Theirs" for day in (kept, moved, new)]
    upload(member, "\n".join(["Date,Exercise,Weight (kg),Reps,Workout Notes", *rows]))

    assert notes_of(member) == {kept: "Mine", moved: "Theirs", new: "Theirs"}
    assert member.training_days.get(date=moved).moved_from == kept


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Squat (Barbell)", "barbell_back_squat"),
        ("Bench Press (Dumbbell)", "dumbbell_bench_press"),
        ("Lat Pulldown (Cable)", "lat_pulldown"),
        ("Bicep Curl (Dumbbell)", "dumbbell_curl"),
        ("Dips", "chest_dip"),
        ("Triceps Dip", "triceps_dip"),
        ("Shrug (Dumbbell)", "dumbbell_shrug"),
        ("Hanging Leg Raise", "hanging_leg_raise"),
        ("pullups", "pull_up"),
        ("Squat (Smith Machine)", "own:squat smith machine"),
        ("Decline Bench Press (Barbell)", "own:decline bench press barbell"),
    ],
)
def test_names_match_whole_or_not_at_all(name, key):
    assert identify(name).key == key


def test_sets_are_added_once_listed_and_deleted(member):
    api, path = Api(member.account), f"/members/{member.pk}/sets"
    item = {"date": "2024-02-10", "exercise": "Goblet squat", "weight_kg": 20, "reps": 8, "id": str(uuid4())}
    answers = [api.post(path, items=[item]) for _again in range(2)]

    assert [answer.status_code for answer in answers] == [201, 201]
    assert api.get(path).json() == {"items": [item | {"seconds": 0, "kind": "work"}], "count": 1}
    assert [api.delete(f"{path}/{item['id']}").status_code for _again in range(2)] == [204, 404]
    assert api.post(path, items=[item]).json()["count"] == api.get(path).json()["count"] == 0
    for wrong in ({"reps": -1}, {"weight_kg": "20"}, {"exercise": " "}):
        assert api.post(path, items=[item | wrong]).status_code == 422
    assert api.post(path, items=[item | {"reps": None}]).status_code == 400
    assert api.post(path, items=[item | {"date": "2999-01-01"}]).status_code == 400


def test_the_database_shows_no_name_and_no_figure(member):
    log_sets(member, [NamedSet(member.household.today(), "Wombat lift", SetFigures(weight_kg=137.3, reps=5))])
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM planner_loggedset, planner_loggedexercise")
        dump = str(cursor.fetchall())

    assert "gAAAA" in dump and "wombat" not in dump.lower() and "137.3" not in dump
