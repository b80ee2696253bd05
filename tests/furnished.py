"""A household with one of everything, and the address of every page that shows it.

home = Furnished()            # needs the database
for path in home.pages():     # as `home.account`, whose password is `PASSWORD`
"""

import io
import re
from datetime import timedelta
from itertools import product

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from onboarding.actions import chat
from onboarding.forms import FORMS
from planner.actions import accounts, calendars, households, jobs, kitchen, members, ratings, shopping
from planner.actions.day import days
from planner.actions.facts.weights import record_weights
from planner.actions.importing import imports
from planner.actions.library import foods, photos
from planner.actions.planning import approval
from planner.actions.planning.conversation import talk_about
from planner.actions.planning.kinds import reopen_plan
from planner.actions.progress import check_ins, diary
from planner.actions.training import diets, log, workouts
from planner.actions.week import critiques, weekly_schedule, weeks
from planner.core.diet import DietPreferences
from planner.core.progress.diary import Eaten
from planner.core.progress.trend import Weight
from planner.core.week.edits.operations import Operation
from planner.core.workout import WorkoutPreferences
from planner.core.workout.log import NamedSet, SetFigures
from planner.models import Job, OwnFood
from planner.queries.weeks import week_of
from tests.conftest import signed_in
from tests.factories import ADULT, PASSWORD, MealFactory, MemberFactory
from tests.routes import routes

SHARED, PERSONAL = "Quokka", "Wombat"
"""In every text that the household shares, and in every text that is the first adult's own."""
PERSONAL_FIGURES = {"weight_kg": 137.3, "own_kcal": 2917}


def _run_jobs():
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("created_at").first():
        jobs.run(job.pk)


class Furnished:
    """`account` owns the site, if it is the first. `suffix` is added to every text that a person typed."""

    def __init__(self, suffix=""):
        self.shared, self.personal = SHARED + suffix, PERSONAL + suffix
        self._add_people()
        self._add_library()
        self._add_weeks()
        self._add_kitchen()
        chat.say(self.member, f"What would {self.personal} say?")
        self._add_personal_plans()
        self._add_training_log()
        self._add_progress()
        self._add_links()

    def _add_people(self):
        self.account = accounts.create_account("ana@example.org", PASSWORD, f"Ana {self.shared}")
        self.household, self.member = self.account.household, self.account.member
        households.update_household(self.household, name=f"{self.shared} House")
        members.update_member(self.member, **ADULT | PERSONAL_FIGURES, allergies=["sesame"])
        self.housemate = accounts.create_account("ben@example.org", PASSWORD, "Ben", household=self.household)
        members.update_member(self.housemate.member, **ADULT)
        MemberFactory(household=self.household, name=f"Kit {self.shared}", age=7, dislikes=[self.shared])

    def _add_library(self):
        household, picture = self.household, io.BytesIO()
        self.meal = MealFactory(
            household=household,
            name=f"{self.shared} stew",
            servings=2,
            ingredients=["400 g potatoes", "300 g chicken breast", "2 tbsp olive oil"],
            steps=[f"Stir as {self.shared} does."],
            url="https://example.org/quokka",
        )
        MealFactory(household=household, name=f"{self.shared} mystery", ingredients=[f"1 {self.shared}"])
        Image.new("RGB", (40, 30), "orange").save(picture, "PNG")
        photos.set_photo(self.meal, io.BytesIO(picture.getvalue()))
        self.food = OwnFood(household=household, name=f"{self.shared} paste", per_100g={"kcal": 90})
        foods.save_own_food(self.food, f"{self.shared} spread")
        self.item = shopping.add_own_item(household, f"{self.shared} soap")
        recipe = f"{self.shared} toast\n\nIngredients\n2 slices bread\n\nMethod\nToast the bread."
        recipe = recipe.replace(
            "2 slices bread", "2 slices bread\n10 g zorblax"
        )  # For the review to ask about
        self.upload = imports.import_file(self.account, io.BytesIO(recipe.encode()), f"{self.personal}.txt")
        _run_jobs()

    def _add_weeks(self):
        today = self.household.today()
        self.approved_week = weeks.propose_week(self.household, today, seed=1)
        stew = Operation(action="set", day_index=today.weekday(), meal_type="dinner", meal_id=self.meal.pk)
        weeks.edit_week(self.approved_week, [stew.replace(asked=True, again=True)])
        approval.approve_plan(self.approved_week, self.account)
        self.week = weeks.propose_week(self.household, today + timedelta(days=7), seed=2)
        self.other_meal = MealFactory(
            household=self.household, name=f"{self.shared} mash", ingredients=["200 g potatoes"]
        )
        weeks.edit_week(self.week, [stew.replace(meal_id=self.other_meal.pk)])
        critiques.critique_week(self.week, f"What would {self.shared} say?")

    def _add_kitchen(self):
        today = self.household.today()
        kitchen.freeze(self.household, self.meal.pk, 2, today)
        kitchen.add_stock(self.household, self.food.key, 200, today + timedelta(days=12))
        ratings.set_note(self.household, self.meal.pk, f"Less {self.shared}")
        key = (today.weekday(), "dinner")
        ratings.rate(self.approved_week, key, self.member.pk, self.meal.pk, "loved")

    def _add_personal_plans(self):
        wishes = {"fitness_level": "beginner", "primary_goal": "general_fitness", "location": "gym"}
        preferences = WorkoutPreferences(**wishes, frequency=3, duration_minutes=45)
        self.approved_workout = workouts.propose_workout(self.member, preferences)
        approval.approve_plan(self.approved_workout, self.account)
        self.workout = reopen_plan(self.approved_workout)
        self.diet = diets.propose_diet(self.member, DietPreferences())
        for plan in (self.workout, self.diet):
            talk_about(plan, self.account, f"What would {self.personal} say?")
        self.day = days.start_day(self.member, wish=self.personal, seed=1)
        _run_jobs()

    def _add_training_log(self):
        today, name = self.household.today(), f"{self.personal} lift"
        lifted = [
            NamedSet(today - timedelta(days=ago), name, SetFigures(weight_kg=40 - ago, reps=8))
            for ago in (0, 7)
        ]
        self.set = log.log_sets(self.member, lifted)[0]
        log.set_note(self.member, today, f"Felt like {self.personal}")

    def _add_progress(self):
        today = self.household.today()
        record_weights(self.member, [Weight(today - timedelta(days=ago), 137.3) for ago in (5, 10, 15)])
        eaten = Eaten(meal_type="dinner", kcal=500, text=f"{self.personal} pie")
        (self.entry,) = diary.record_eaten(self.member, [(today, eaten)])
        earlier = today - timedelta(weeks=2)
        self.member.check_ins.create(date=earlier, before_kcal=2917, proposed_kcal=2800, approved=False)

    def _add_links(self):
        account = self.account
        accounts.issue_token(account, self.personal)
        weekly_schedule.set_rhythm(self.household, 5, 9, [account.pk], "en")
        approval.email_plan(self.week, account)
        self.failed_job = self.household.jobs.get(state=Job.State.QUEUED)
        given_up = {"state": Job.State.FAILED, "error": "TimeoutError", "finished_at": timezone.now()}
        Job.objects.filter(pk=self.failed_job.pk).update(**given_up)
        self.secrets = {
            "approve-by-link": re.search(r"/approve/(\S+)/", self.failed_job.payload["text"])[1],
            "calendar-feed": calendars.issue_feed(account, "en"),
            "check-in-by-link": check_ins.link_token(self.member, account),
            "join": accounts.invite(account, "wombat@example.org").split("/")[-2],
            "unsubscribe": weekly_schedule.unsubscribe_link(account).split("/")[-2],
            "account_reset_password_from_key": default_token_generator.make_token(self.housemate),
        }
        self._values = self._path_values()

    def _path_values(self):
        extra = week_of(self.approved_week).extras[0]
        return {
            "member_id": self.member.pk,
            "meal_id": self.meal.pk,
            "object_id": self.meal.pk,
            "digest": self.meal.photo.digest,
            "index": 0,
            "weigh_in_id": self.member.weigh_ins.earliest("date").pk,
            "entry_id": self.entry.pk,
            "set_id": self.set.uid,
            "exercise_id": self.set.exercise_uid,
            "food_id": self.food.pk,
            "correction_id": self.household.food_corrections.get().pk,
            "import_id": self.upload.pk,
            "job_id": self.failed_job.pk,
            "token_id": self.account.api_tokens.get().pk,
            "invitation_id": self.account.invitations.get().pk,
            "uidb36": user_pk_to_url_str(self.housemate),
            "day_index": self.household.today().weekday(),
            "meal_type": "dinner",
            "day": self.household.today(),
            "quarters": round(4 * extra.servings),
            "stage": "profile",
            "app_label": "planner",
            "url": "auth/group/",
        }

    def _plans_for(self, route):
        both_weeks, personal = (
            [self.week, self.approved_week],
            [self.workout, self.approved_workout, self.diet],
        )
        by_section = {
            "weeks": both_weeks,
            "mealplans": both_weeks,
            "days": [self.day],
            "dayplans": [self.day],
            "workoutplans": [self.workout],
            "dietplans": [self.diet],
            "plans": [*both_weeks, *personal, self.day],
        }
        return by_section.get(route.pattern.removeprefix("api/v1/").partition("/")[0], personal)

    def paths(self, route):
        """The route with real ids: once, or once for each plan that it could name."""
        secret = self.secrets.get(route.name)
        plans = self._plans_for(route) if "session_id" in route.parameters else [self.week]
        return [
            route.path(self._values | {"session_id": plan.pk, "token": secret, "key": secret})
            for plan in plans
        ]

    def answers(self):
        """Pairs of a path and what a GET of it gives `account`, for every route but the API's."""
        site = signed_in(self.account)
        paths = [path for route in routes() if not route.is_api for path in self.paths(route)]
        views = product([self.week, self.approved_week], self.household.members.all())
        paths += [f"{week.get_absolute_url()}?for={member.pk}" for week, member in views]
        paths += [
            "/meals/import/?from=text",
            "/meals/import/?from=url",
            f"/meals/?q={SHARED}",
            "/pantry/?q=rice",
            f"/pantry/stock/?food={self.food.key}",
            f"/shopping/price/?food={self.food.key}",
        ]
        paths += [f"{reverse('onboarding')}forms/{stage}/" for stage in FORMS if stage != "profile"]
        return [(path, site.get(path)) for path in paths]

    def pages(self):
        """The path of every HTML page, but for sign-in and its like, which send `account` elsewhere."""
        return [
            path
            for path, answer in self.answers()
            if answer.status_code == 200 and answer["Content-Type"].startswith("text/html")
        ]
