"""A small household with a plan of each kind, and a way to talk to them through the stand-in model."""

from planner.actions.day import days, feedback
from planner.actions.members import update_member
from planner.actions.planning.conversation import talk_about
from planner.actions.training.diets import propose_diet
from planner.actions.training.workouts import propose_workout
from planner.core.diet import DietPreferences
from planner.queries.weeks import week_of
from tests.core.day.recipes import reply
from tests.core.workout.builders import preferences
from tests.factories import ADULT, MemberFactory
from tests.weeks import MONDAY, dish, proposed

DINNERS = {
    "Beef chilli": ("200 g beef mince", 60),
    "Baked salmon": ("200 g salmon", 20),
    "Lentil stew": ("100 g red lentils", 25),
    "Tofu bowl": ("200 g tofu", 15),
    "Bean pot": ("200 g black beans", 20),
    "Chickpea curry": ("200 g chickpeas", 20),
}


class Kitchen:
    def __init__(self, account, model_server, run_jobs):
        self.account, self.server, self._run_jobs = account, model_server, run_jobs
        self.member = account.member
        update_member(self.member, **ADULT | {"name": "Philippa"})
        self.zoe = MemberFactory(household=account.household, name="Zoe")
        self.meals = [
            dish(account, name, line, effort=4, active_minutes=10, total_minutes=minutes)
            for name, (line, minutes) in DINNERS.items()
        ]
        self.rice = dish(account, "Rice", "70 g white rice", meal_type="side")
        self.session = None

    def week(self, start=MONDAY, dinners=3):
        self.session = proposed(self.account, dict(enumerate(self.meals[:dinners])), start)
        return self

    def day(self):
        self.server.say(reply())
        self.session = days.start_day(self.member, seed=1)
        self._run_jobs()
        self.session.refresh_from_db()
        return self

    def workout(self, **fields):
        self.session = propose_workout(self.member, preferences(duration_minutes=60, **fields))
        return self

    def diet(self, **fields):
        self.session = propose_diet(self.member, DietPreferences(**fields))
        return self

    def say(self, text, *operations, **fields):
        """The reply that the person sees, when the model answers with these operations."""
        given = [each if isinstance(each, dict) else each.stored() for each in operations]
        said = {"operations": given, "question": None, "explanation": None} | fields
        self.server.say(lambda request: said if "request" in request.data else reply(title="Another plate"))
        if self.session.kind == "day":
            feedback.give_feedback(self.session, "lunch", text, None)
        else:
            talk_about(self.session, self.account, text)
        self._run_jobs()
        self.session.refresh_from_db()
        return self.session.messages.last()

    def dinners(self):
        week = week_of(self.session)
        return [s.meal_id and week.dishes[s.meal_id].name for s in week.slots if s.meal_type == "dinner"]
