from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from onboarding.core.answers import Answers
from onboarding.core.progress import Progress
from onboarding.queries.standing import Standing
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.training.diets import propose_diet
from planner.actions.training.workouts import propose_workout
from planner.core.diet import DietPreferences
from planner.core.language.assent import is_clear_assent
from planner.core.language.readers.profile import Situation, read_message
from planner.core.workout import WorkoutPreferences, training_kcal_per_day
from planner.core.workout.vocabulary import GOALS, LEVELS, LOCATIONS
from planner.queries.training import diet_of, workout_of
from tests.factories import ADULT

seeded = settings(max_examples=100, derandomize=True, deadline=None)
PREFERENCES = st.builds(
    WorkoutPreferences,
    fitness_level=st.sampled_from(list(LEVELS)),
    primary_goal=st.sampled_from(list(GOALS)),
    location=st.sampled_from(list(LOCATIONS)),
    frequency=st.integers(2, 7),
    duration_minutes=st.integers(20, 180),
    extra_cardio=st.just(0),
    variation=st.just(0),
)


def test_a_programme_counts_for_the_stage_and_the_diet_only_once_it_is_approved(bare_account):
    update_member(member := bare_account.member, **ADULT)
    progress = Progress(answers=Answers(limitations=()))

    @seeded
    @given(PREFERENCES)
    def holds(preferences):
        with transaction.atomic():
            session = propose_workout(member, preferences)
            waiting = Standing(member, progress)
            assert (waiting.stage, waiting.proposal.approved_at) == ("workout_planning", None)
            assert member.health.training_kcal_per_kg == 0

            before = timezone.now()
            approve_plan(session, bare_account)

            approved = Standing(member, progress)
            assert approved.stage == "diet_planning"
            assert before <= approved.plans["workout"].approved_at <= timezone.now()
            counted = diet_of(propose_diet(member, DietPreferences())).training_kcal_per_day
            assert counted == training_kcal_per_day(workout_of(session), ADULT["weight_kg"]) > 0
            transaction.set_rollback(True)

    holds()


@seeded
@given(
    st.sampled_from(["", "hmm ", "well, "]),
    st.sampled_from(["Yes", "looks perfect", "let's do it", "that works", "ok", "vale", "sí", "great"]),
    st.sampled_from(["?", " but I'm not sure", ", I guess", " if it is safe", "... maybe", ", or not"]),
)
def test_assent_with_a_doubt_opens_neither_way_to_approval(opening, assent, doubt):
    message = opening + assent + doubt
    assert not is_clear_assent(message)
    assert read_message(message, Situation()).intent != "approve"
