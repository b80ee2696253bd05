"""For each reader: the situation in which a message is typed, how it is sent, and what is seen afterwards.

Only the API is used, and a plan's page where there is no route, so that older commits can be measured too.
"""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.test import Client
from django.utils import timezone

from tests.benchmarks.words_labels import DAYS, State, slots_in, standard_name

ANA = {"age": 40, "gender": "female", "height_cm": 170, "weight_kg": 80, "activity_level": "lightly_active"}
FAMILY = (
    ANA | {"name": "Tom", "gender": "male", "height_cm": 182, "weight_kg": 84},
    {"name": "Zoe", "age": 10, "gender": "female"},
    {"name": "Leo", "age": 7, "gender": "male"},
)
# What Ana says in the first conversation, under the question that she has reached by then.
ANSWERS = {
    "body": (),
    "activity": ("I am 40 years old, female", "170 cm, 80 kg"),
    "health": ("On my feet a lot", "Beginner"),
    "goal": ("None",),
    "equipment": ("Fat loss", "Home"),
    "food": ("Dumbbells", "3 days a week, 45 minutes", "Approve"),
    "plan": ("Omnivore", "No allergies or dislikes", "3 meals", "Medium"),
}
# By then the first field is still open, and the second is answered.
FIELD_ASKED = {
    "activity": ("activity_level", "weight_kg"),
    "health": ("limitations", "fitness_level"),
    "goal": ("primary_goal", "limitations"),
    "equipment": ("equipment", "location"),
    "food": ("diet_type", "frequency"),
}
FACTS = {
    "age": "age", "gender": "sex", "height_cm": "height", "weight_kg": "weight", "activity_level": "activity",
    "fitness_level": "experience", "primary_goal": "goal", "secondary_goal": "second goal",
    "target_weight_kg": "target", "frequency": "days", "duration_minutes": "length", "weekdays": "weekdays",
    "diet_type": "diet", "keto": "keto", "meal_frequency": "meals", "meal_prep_level": "cooking",
}  # fmt: skip
LISTS = {
    "allergies": "allergy", "dislikes": "dislike", "equipment": "equipment", "limitations": "health",
    "other_limitations": "health", "conditions": "health",
}  # fmt: skip


def sentences(text: str) -> list[str]:
    """With what they quote left out, since that is the person's own words, but for a button's name."""
    text = re.sub(r"[“«](?![A-Z]\w+[”»])[^”»]*[”»]", "…", text)
    return [each for each in re.split(r"(?<=[.!?])\s+|\n+", text.strip()) if each]


@dataclass
class Reply:
    text: str = ""
    choices: list[str] = field(default_factory=list)
    failed: bool = False


def reply_in(body: dict[str, Any]) -> Reply:
    facts = [notice["message"] for notice in body.get("notices", ()) if notice["code"] == "facts"]
    return Reply(
        body.get("explanation") or body.get("message") or " ".join(facts),
        [choice["critique"] for choice in body.get("choices") or ()],
        bool(body.get("errors") or body.get("error")),
    )


class Caller:
    """Ana, on the API and on the pages."""

    def __init__(self, email: str, token: str) -> None:
        from django.contrib.auth import get_user_model

        self.language = "en"
        self.client = Client(headers={"Authorization": f"Bearer {token}"})
        self.client.force_login(get_user_model().objects.get(email=email))
        self.member_id = self.call("get", "/members")["items"][0]["id"]
        self.call("put", f"/members/{self.member_id}", name="Ana")
        self.routes = list(self.call("get", "/openapi.json")["paths"])

    def call(self, method: str, path: str, may_fail: bool = False, **body: Any) -> dict[str, Any]:
        sent = {} if method == "get" else {"data": body, "content_type": "application/json"}
        response = getattr(self.client, method)(
            f"/api/v1{path}", headers={"Accept-Language": self.language}, **sent
        )
        if response.status_code not in (200, 201) and not (may_fail and response.status_code == 400):
            raise RuntimeError(f"{path} gave {response.status_code}: {response.content[:300]!r}")
        return response.json()

    def critique(self, plans: str, session_id: str, text: str) -> Reply | None:
        """None where this kind of plan has no conversation."""
        from planner.models import Message

        if any(re.search(rf"/{plans}/[^/]+/critique", route) for route in self.routes):
            return reply_in(self.call("post", f"/{plans}/{session_id}/critique", True, critique=text))
        page = self.client.post(
            f"/plans/{session_id}/talk/", {"message": text}, headers={"Accept-Language": self.language}
        )
        if page.status_code == 404:
            return None
        said = Message.objects.filter(session=session_id, role="assistant").last()
        return reply_in({"message": said.content} | said.details) if said else Reply(failed=True)


def listed_facts(source: dict[str, Any], prefix: str = "") -> dict[str, bool]:
    """Each item is a fact of its own, so that one too many is seen."""
    return {
        f"{prefix}{kind}:{standard_name(item)}": True
        for name, kind in LISTS.items()
        for item in source.get(name) or ()
    }


def plain_facts(source: dict[str, Any]) -> dict[str, Any]:
    facts = {ours: source[theirs] for theirs, ours in FACTS.items() if source.get(theirs)}
    return {name: value for name, value in facts.items() if value != "omnivore"} | listed_facts(source)


def mentions(value: Any, word: str) -> int:
    """How often a document has the word, in a text or as the name of something that is set."""
    if isinstance(value, dict):
        return sum(mentions(each, word) + bool(each and word in name) for name, each in value.items())
    if isinstance(value, list):
        return sum(mentions(each, word) for each in value)
    return isinstance(value, str) and word in value.lower()


class Scene:
    plans = ""

    def __init__(self, caller: Caller, asked: str) -> None:
        self.caller, self.call, self.session_id = caller, caller.call, ""
        self.earlier: dict[str, Any] = {}
        self.set_up(asked)
        self.before = self.observe()

    def set_up(self, asked: str) -> None:
        raise NotImplementedError

    def observe(self) -> State:
        raise NotImplementedError

    def send(self, text: str, case: dict) -> Reply:
        return self.caller.critique(self.plans, self.session_id, text)

    def household(self) -> dict[str, Any]:
        seen = {"rules": self.call("get", "/household")}
        members = self.call("get", "/members")["items"]
        self.names = {member["id"]: member["name"] for member in members}
        for member in members:
            name = member["name"]
            seen |= listed_facts(member, f"{name} ")
            seen[f"{name} diet"] = member["diet_type"]
            seen[f"rules {name}"] = [member[each] for each in ("portion", "misses", "own_dish")]
            seen[f"{name} profile"] = [member.get(each) for each in (*ANA, "objective", "keto")]
        return seen


class Week(Scene):
    """Next week, with all 21 meals filled, and one change made that can be undone."""

    plans = "mealplans"

    def set_up(self, asked: str) -> None:
        self.call("put", f"/members/{self.caller.member_id}", **ANA)
        for member in FAMILY:
            self.call("post", "/members", **member)
        self.call("put", "/household", rules={"standing": []})
        today = timezone.localdate()
        monday = today + timedelta(7 - today.weekday())
        week = self.call("post", "/mealplans/generate", week_start=str(monday), seed=1)
        self.session_id, self.library = week["session_id"], {}
        self.earlier = self.observe().values
        edit = {"action": "fill", "date": str(monday + timedelta(5)), "meal_type": "lunch"}
        self.call("post", f"/mealplans/{self.session_id}/edits", **edit)

    def meal(self, meal_id: int) -> dict[str, Any]:
        if meal_id not in self.library:
            self.library[meal_id] = self.call("get", f"/meals/{meal_id}")
        return self.library[meal_id]

    def observe(self) -> State:
        week = self.call("get", f"/mealplans/{self.session_id}")
        state = State(self.household() | {"state": week["state"]}, earlier=self.earlier)
        state.cost = week["summary"]["cost"]
        for slot in week["plan"]:
            key, plates = f"{DAYS[slot['day_index']]}.{slot['meal_type'][0]}", slot["plates"]
            state.values[f"{key} dish"] = slot["meal_name"] if plates else None
            state.values[f"{key} guests"] = slot["guests"]
            served = dict.fromkeys([slot["meal_id"], *(plate["meal_id"] for plate in plates)])
            state.meals[key] = [self.meal(each) for each in served if each and plates]
            if source := slot["source"]:
                weekday = date.fromisoformat(source["date"]).weekday()
                state.sources[key] = f"{DAYS[weekday]}.{source['meal_type'][0]}"
            for member_id, name in self.names.items():
                theirs = [plate for plate in plates if plate["member_id"] == member_id]
                mains = [plate["meal_id"] for plate in theirs if plate["role"] == "main"]
                state.values[f"{key} away {name}"] = bool(plates and not theirs)
                state.values[f"{key} own {name}"] = bool(mains and slot["meal_id"] not in mains)
                state.values[f"{key} portion {name}"] = sum(plate["servings"] for plate in theirs)
        return state


class Day(Scene):
    plans = "dayplans"

    def set_up(self, asked: str) -> None:
        member_id = self.caller.member_id
        self.call("put", f"/members/{member_id}", **ANA)
        self.session_id = self.call("post", "/dayplans/generate", member_id=member_id, seed=1)["session_id"]
        self.minutes = {}
        while more := self.call("get", f"/meals?offset={len(self.minutes)}")["items"]:
            self.minutes |= {meal["id"]: (meal["name"], meal["total_minutes"]) for meal in more}

    def send(self, text: str, case: dict) -> Reply:
        """With no conversation, it goes in the box of the one meal meant, the whole day's, or dinner's."""
        if reply := super().send(text, case):
            return reply
        meant = {slot for check in case.get("must", ()) for word in check.split() for slot in slots_in(word)}
        times = {"day.b": "breakfast", "day.l": "lunch", "day.d": "dinner"}
        review = {"action": "regenerate_all"}
        if len(meant) < 2:
            review = {"action": "change_meal", "meal_time": times[next(iter(meant), "day.d")]}
        path = f"/dayplans/{self.session_id}/review"
        return reply_in(self.call("post", path, True, feedback=text, **review))

    def observe(self) -> State:
        day = self.call("get", f"/dayplans/{self.session_id}")
        state = State(self.household() | {"state": day["state"]})
        for meal in day["meals"]:
            key = f"day.{meal['meal_time'][0]}"
            state.values[f"{key} dish"] = meal["title"]
            minutes = dict(self.minutes.values()).get(meal["title"], float("inf"))
            state.meals[key] = [meal | {"name": meal["title"], "total_minutes": minutes}]
        return state


class Intake(Scene):
    """The first conversation, at the first of its questions about what was `asked`."""

    def set_up(self, asked: str) -> None:
        for reached, answers in ANSWERS.items():
            for answer in answers:
                self.call("post", "/onboarding/chat", message=answer)
            if reached == asked:
                break
        if asked in FIELD_ASKED:
            (still_open, last_answered), known = FIELD_ASKED[asked], self.answers()
            if last_answered not in known or known.get(still_open) not in (None, [], "omnivore"):
                raise RuntimeError(f"ANSWERS no longer lead to the question about {asked}: {known}")

    def answers(self) -> dict[str, Any]:
        stages = self.call("get", "/onboarding")["agent_context"].values()
        return {name: value for stage in stages for name, value in stage.get("preferences", stage).items()}

    def send(self, text: str, case: dict) -> Reply:
        return reply_in(self.call("post", "/onboarding/chat", True, message=text))

    def observe(self) -> State:
        answers, member = self.answers(), self.call("get", f"/members/{self.caller.member_id}")
        values = plain_facts(answers) | listed_facts(member)
        if answers.get("location") == "gym":
            values["equipment:gym"] = True
        elif answers.get("equipment") == []:
            values["equipment:none"] = True
        return State(values)


class Workout(Scene):
    plans = "workoutplans"

    def set_up(self, asked: str) -> None:
        self.call("put", f"/members/{self.caller.member_id}", **ANA)
        wishes = {"fitness_level": "intermediate", "primary_goal": "muscle_gain", "location": "gym"}
        made = self.call("post", "/workoutplans/generate", frequency=4, duration_minutes=60, **wishes)
        self.session_id = made["session_id"]

    def observe(self) -> State:
        shown = self.call("get", f"/workoutplans/{self.session_id}")
        values = listed_facts(self.call("get", f"/members/{self.caller.member_id}"))
        values |= {"state": shown["state"], "held": shown["needs_clearance"]}
        if not (plan := shown["plan"]):
            return State(values)
        exercises = [each for day in plan["workout_days"] for each in day["exercises"]]
        lifts = [each for each in exercises if each["reps_in_reserve"] is not None]
        return State(
            values
            | plain_facts(plan["preferences"] | {"equipment": ()})
            | {
                "kit": sorted(plan["equipment"]),
                "weekdays": [DAYS[day["weekday"]] for day in plan["workout_days"]],
                "exercises": [each["key"].replace("_", " ").replace("-", " ") for each in exercises],
                "excluded": plan["preferences"].get("excluded"),
                "sets": [each["sets"] for each in lifts],
                "reps": [int(number) for each in lifts for number in re.findall(r"\d+", each["reps"])],
                "cardio": sum(each["seconds"] for each in exercises if each["type"] == "cardio"),
                "circuit": mentions(plan, "circuit"),
            }
        )


class Diet(Intake):
    """The plan that the first conversation ends in, on its own page."""

    plans = "dietplans"
    send = Scene.send

    def set_up(self, asked: str) -> None:
        super().set_up("plan")
        self.session_id = self.call("get", "/onboarding")["agent_context"]["diet_planning"]["session_id"]
        if not self.session_id:
            raise RuntimeError(f"ANSWERS no longer lead to a diet plan: {self.answers()}")

    def observe(self) -> State:
        shown = self.call("get", "/onboarding")["agent_context"]["diet_planning"]
        plan, member = shown["proposed_plan"], self.call("get", f"/members/{self.caller.member_id}")
        thrift = sum(mentions(plan["preferences"], word) for word in ("budget", "cheap", "cost"))
        return State(
            plain_facts(plan)
            | listed_facts(member)
            | {name: round(plan[f"{name}_g"]) for name in ("protein", "carbs")}
            | {
                "state": "approved" if shown["user_approved"] else "proposed",
                "fat": round(plan["fats_g"]),
                "calories": plan["daily_calories"],
                "budget": thrift or self.call("get", "/household")["weekly_budget"],
                "samples": {meal["name"]: meal["total_minutes"] for meal in plan["sample_meals"]},
            }
        )


SCENES = {"week": Week, "day": Day, "intake": Intake, "workout": Workout, "diet": Diet}
