"""Keeping what a person has said, and the proposals that follow from it."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction

from onboarding.core.answers import FIELDS, Answers
from onboarding.models import Conversation
from onboarding.queries.standing import WORKOUT_FIELDS, Standing, profile_facts
from planner.actions.facts.recording import record_facts
from planner.actions.households import lock_and_reload, update_household
from planner.actions.members import update_member
from planner.actions.planning import plans
from planner.actions.planning.kinds import reopen_plan
from planner.actions.reloading import reload
from planner.actions.training import diets, workouts
from planner.core.diet import DietPreferences
from planner.core.diet.changes import without_figures
from planner.core.facts import facts_from
from planner.core.workout import WorkoutPreferences
from planner.models import Household, Member, PlanSession
from planner.queries.diets import MEMBER_FIELDS, current_preferences, is_behind_a_condition, is_outdated
from planner.queries.goals import goal_facts
from planner.queries.training import DIET, WORKOUT, approved_plan, is_outgrown, workout_of


def held_conversation(member: Member) -> Conversation:
    """Inside a transaction. The household's lock keeps a person's messages in order."""
    lock_and_reload(member.household)
    reload(member)
    conversation, _new = Conversation.objects.get_or_create(member=member)
    conversation.member = member
    return conversation


def standing_in(conversation: Conversation) -> Standing:
    conversation.member.refresh_from_db(fields=[*Member.PLAIN_FIELDS, "stored_health"])
    return Standing(conversation.member, conversation.progress)


def keep(conversation: Conversation, **changes: Any) -> None:
    conversation.stored_progress = conversation.progress.replace(**changes).stored()
    conversation.save(update_fields=["stored_progress"])


def follow_unit(conversation: Conversation, unit: str) -> bool:
    """Answer in the unit of their weight. True if the household, being new and theirs alone, follows."""
    if unit not in ("kg", "lb"):
        return False
    keep(conversation, imperial=unit == "lb")
    household = conversation.member.household
    is_settled = household.planned_dates.exists() or household.accounts.count() > 1
    if unit == "kg" or is_settled or household.units == Household.Units.IMPERIAL:
        return False
    update_household(household, units=Household.Units.IMPERIAL)
    return True


def adopt(conversation: Conversation, before: Answers, after: Answers) -> None:
    """Keep new answers, and revise any plan that was built on the old ones."""
    if after.dislikes is not None and before.dislikes is None:
        after = after.replace(dislikes=tuple(dict.fromkeys((*conversation.member.dislikes, *after.dislikes))))
    # Kept on the member alone, so that they bind every plan and can be taken back from any page.
    shown = facts_from((), before.conditions, sorted(before.concerns))
    stated = facts_from((), after.conditions, sorted(after.concerns - before.concerns))
    kept = facts_from(concerns=after.concerns)
    record_facts(conversation.member, stated, instead_of=[fact for fact in shown if fact not in kept])
    keep(conversation, answers=after.replace(conditions=()))
    standing = standing_in(conversation)
    changed = {name for name, value in after if value != getattr(before, name)}
    workout, diet = standing.plans[WORKOUT], standing.plans[DIET]
    if workout and after.wants_workout and changed & {*WORKOUT_FIELDS, "cleared"}:
        session = _open(conversation, workout)
        wanted = _workout_preferences(after, workout_of(session).preferences.model_dump(), changed)
        workouts.revise_workout(session, wanted, cleared=bool(after.cleared))
    facts = {
        name: value
        for name, value in profile_facts(after).items()
        if value != profile_facts(before).get(name)
    }
    if after.primary_goal and "objective" in facts:
        facts = goal_facts(conversation.member, after.primary_goal) | facts
    if diet and (facts or changed & set(FIELDS["diet_planning"]) - {"allergies"}):
        _revise_diet(conversation, diet, after, facts)
    elif conversation.progress.without_diet_plan and changed:
        finish_without_diet_plan(conversation, after)
    if approved_plan(conversation.member, DIET) and (body := facts.keys() & set(FIELDS["profile"])):
        # A measurement is no wish, so once there are targets it waits for no approval.
        update_member(conversation.member, **{name: facts[name] for name in body})


def _revise_diet(
    conversation: Conversation, diet: PlanSession, answers: Answers, facts: dict[str, Any]
) -> None:
    if "kidney_disease" in answers.conditions:
        return
    session = _open(conversation, diet)
    wanted = _diet_preferences(answers, current_preferences(session).model_dump())
    diets.revise_diet(session, without_figures(wanted) if "objective" in facts else wanted, facts=facts)


def follow_health(conversation: Conversation) -> None:
    """An approved plan that does not allow for what is now saved is proposed again."""
    standing = standing_in(conversation)
    workout, diet = standing.plans[WORKOUT], standing.plans[DIET]
    if workout and standing.answers.wants_workout and is_outgrown(standing.member, workout_of(workout)):
        _open(conversation, workout)
    if diet and is_behind_a_condition(diet) and "kidney_disease" not in standing.answers.conditions:
        _open(conversation, diet)


def _open(conversation: Conversation, session: PlanSession) -> PlanSession:
    if session.is_proposed:
        return session
    reopened = reopen_plan(session)
    earlier = conversation.member.plans.filter(
        pk__in=conversation.progress.reopened, state=PlanSession.State.PROPOSED
    )
    keep(conversation, reopened=tuple(each.pk.hex for each in (*earlier, reopened)))
    return reopened


def _workout_preferences(
    answers: Answers, before: Mapping[str, Any], fields: Collection[str] = WORKOUT_FIELDS
) -> WorkoutPreferences:
    told = answers.replace(equipment=answers.equipment or ()).model_dump(
        include=set(WORKOUT_FIELDS) & set(fields)
    )
    return WorkoutPreferences(**{**before, **told})


def _diet_preferences(answers: Answers, before: Mapping[str, Any]) -> DietPreferences:
    chosen = answers.model_dump(include=set(FIELDS["diet_planning"]) - {"allergies"})
    return DietPreferences(**{**before, **chosen})


def propose_what_is_due(conversation: Conversation) -> None:
    """Make the proposal that the stage is ready for, or bring it up to date."""
    standing = standing_in(conversation)
    member, answers = standing.member, standing.answers
    if (
        (open_diet := standing.plans[DIET])
        and open_diet.is_proposed
        and "kidney_disease" in answers.conditions
    ):
        plans.discard(open_diet)  # Computed targets must not outlive this news.
        return
    if standing.question or standing.no_targets:
        return
    if standing.stage == "workout_planning":
        if workout := standing.plans[WORKOUT]:
            workouts.revise_workout(workout)
        else:
            wanted = _workout_preferences(answers, {})
            workouts.propose_workout(member, wanted, bool(answers.cleared))
    elif standing.stage == "diet_planning":
        if (diet := standing.plans[DIET]) is None:
            wanted_diet = _diet_preferences(answers, {"in_pounds": conversation.progress.imperial})
            diets.propose_diet(member, wanted_diet, profile_facts(answers))
        elif is_outdated(diet):
            diets.revise_diet(diet)


def want_workout(conversation: Conversation, wanted: bool) -> None:
    standing = standing_in(conversation)
    keep(
        conversation,
        answers=standing.answers.replace(
            wants_workout=wanted, conditions=standing.progress.answers.conditions
        ),
    )
    if not wanted and (session := standing.plans[WORKOUT]) and session.is_proposed:
        plans.discard(session)


def finish_without_diet_plan(conversation: Conversation, answers: Answers) -> None:
    """For someone whose targets must come from a clinician."""
    eating = {theirs: answers.stored()[ours] for ours, theirs in MEMBER_FIELDS.items()}
    update_member(conversation.member, **profile_facts(answers) | eating)
    keep(conversation, without_diet_plan=True)


@transaction.atomic
def edit_answers(member: Member, facts: Mapping[str, Any]) -> None:
    """From a plain form, whose fields replace what was known. Allergies are only ever added."""
    conversation = held_conversation(member)
    record_facts(member, facts_from(facts.get("allergies", ())))
    if "limitations" in facts:
        # Allergies that were typed beside an injury do not answer the question about them.
        facts = {name: value for name, value in facts.items() if name != "allergies"} | {
            "health_unasked": False
        }
    before = standing_in(conversation).answers
    if "dislikes" in facts:
        before = before.replace(dislikes=before.dislikes or ())
    keep(conversation, doubt=None, revisiting=None)
    adopt(conversation, before, before.replaced(facts))
    follow_health(conversation)
    propose_what_is_due(conversation)


@transaction.atomic
def decline_offer(member: Member) -> None:
    conversation = held_conversation(member)
    conversation.offer_declined = True
    conversation.save(update_fields=["offer_declined"])
