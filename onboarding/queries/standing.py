"""Where a person stands: worked out from their answers and their plans each time, and never stored."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from onboarding.core.answers import FIELDS, QUESTIONS, STAGES, Answers, Question, Stage
from onboarding.core.progress import Progress
from onboarding.models import ChatMessage, Conversation
from planner.core.language.readers.profile import RANGES
from planner.core.people import Profile
from planner.core.targets import why_no_targets
from planner.core.values import Notice
from planner.models import Household, Member, Message, PlanSession
from planner.queries.diets import current_preferences, planned_profile, usual_preferences, waiting_facts
from planner.queries.goals import objective_for
from planner.queries.training import DIET, WORKOUT, is_held, workout_of

KIND_OF: dict[str, str] = {"workout_planning": WORKOUT, "diet_planning": DIET}
_LIVE = (PlanSession.State.PROPOSED, PlanSession.State.APPROVED)
_OF_THE_MEMBER = ("heart", "pregnancy")
PROFILE_FIELDS = (*FIELDS["profile"], "target_weight_kg", "conditions")
WORKOUT_FIELDS = (
    "fitness_level", "limitations", "other_limitations", "primary_goal", "secondary_goal",
    *FIELDS["workout_planning"],
)  # fmt: skip


def conversation_of(member: Member) -> Conversation | None:
    return Conversation.objects.filter(member=member).first()


def unanswered(conversation: Conversation) -> ChatMessage | None:
    last = conversation.messages.last()
    return last if last and last.role == Message.Role.USER else None


def profile_facts(answers: Answers) -> dict[str, Any]:
    """The answers as a member's fields."""
    facts = {name: value for name, value in answers.stored().items() if name in PROFILE_FIELDS}
    if answers.primary_goal:
        facts["objective"] = objective_for(answers.primary_goal)
    return facts


class Standing:
    """A reading of one moment. Make a new one after a write."""

    def __init__(self, member: Member, progress: Progress | None = None) -> None:
        self.member = member
        if progress is None:
            conversation = conversation_of(member)
            progress = conversation.progress if conversation else Progress()
        self.progress = progress
        at_home = member.household.units == Household.Units.IMPERIAL
        self.imperial = at_home if progress.imperial is None else progress.imperial
        live = list(member.plans.filter(kind__in=KIND_OF.values(), state__in=_LIVE).order_by("created_at"))
        self.plans = {
            kind: self._chosen([each for each in live if each.kind == kind]) for kind in KIND_OF.values()
        }

    def _chosen(self, sessions: list[PlanSession]) -> PlanSession | None:
        """A change that was begun on the plan's own page does not send the conversation back."""
        reopened = (each for each in sessions if each.is_proposed and each.pk.hex in self.progress.reopened)
        return next(reopened, None) or max(sessions, key=lambda each: each.is_approved, default=None)

    @cached_property
    def answers(self) -> Answers:
        """The member's facts, then what the chat was told, then the plans, each newer than the last."""
        member, told = self.member, self.progress.answers
        saved = self._saved_profile()
        facts = {name: value for name, value in saved.items() if value}
        facts |= {"keto": member.health.profile.keto}
        if member.diet_type != "omnivore":
            facts["diet_type"] = member.diet_type
        facts |= told.model_dump(exclude_defaults=True)
        if workout := self.plans[WORKOUT]:
            wishes = workout_of(workout).preferences
            facts |= wishes.model_dump(include=set(WORKOUT_FIELDS))
            facts["cleared"] = (wishes.needs_clearance and not is_held(workout)) or None
        diet = self.plans[DIET]
        if diet:
            facts |= current_preferences(diet).model_dump(include=set(FIELDS["diet_planning"]))
        if diet and diet.is_proposed:
            facts |= saved | {name: value for name, value in waiting_facts(diet).items() if name in saved}
        elif diet or self.progress.without_diet_plan:
            facts |= saved | usual_preferences(member)
        if diet and facts.get("primary_goal") and not (workout and workout.is_proposed):
            # The goal may have been changed since, on the diet plan's page or in the profile.
            objective = (planned_profile(diet) if diet.is_proposed else member.health.profile).objective
            if objective != objective_for(facts["primary_goal"]):
                facts["primary_goal"] = "general_fitness" if objective == "maintenance" else objective
        if not (diet and diet.is_approved) and not self.progress.without_diet_plan:
            facts["conditions"] = sorted({*saved["conditions"], *told.conditions})
            if told.limitations is None and diet is None:
                facts["health_unasked"] = True
        if not workout:
            facts |= self._limitations(facts["conditions"])
        if facts.get("allergies") is not None:
            facts["allergies"] = member.allergies
        return Answers(**facts)

    def _limitations(self, conditions: Collection[str]) -> dict[str, Any]:
        """What a clinician must clear is the member's, wherever it was said or taken back."""
        told, concerns = self.progress.answers, self.member.health.concerns
        joints = [each for each in told.limitations or () if each not in _OF_THE_MEMBER]
        named = [*joints, *(each for each in _OF_THE_MEMBER if each in (*conditions, *concerns))]
        return {
            "limitations": named or (None if told.limitations is None else ()),
            "other_limitations": [each for each in concerns if each != "heart"],
            "cleared": told.cleared if set(concerns) <= told.concerns else None,
        }

    def _saved_profile(self) -> dict[str, Any]:
        profile = self.member.health.profile_on(self.member.household.today())
        is_adult = (profile.age or 0) >= RANGES["age"][0]
        return profile.model_dump(include=set(PROFILE_FIELDS)) | ({} if is_adult else {"age": None})

    def is_complete(self, stage: Stage) -> bool:
        if stage == "workout_planning" and not self.answers.wants_workout:
            return True
        if stage == "diet_planning" and self.progress.without_diet_plan:
            return True
        if stage in KIND_OF:
            session = self.plans[KIND_OF[stage]]
            return bool(session and session.is_approved)
        return stage != "done" and self.answers.next_question(stage) is None

    @cached_property
    def stage(self) -> Stage:
        if self.progress.revisiting is not None:
            return QUESTIONS[self.progress.revisiting].stage
        return next(stage for stage in STAGES if not self.is_complete(stage))

    @property
    def question(self) -> Question | None:
        if self.progress.revisiting is not None:
            return QUESTIONS[self.progress.revisiting]
        return self.answers.next_question(self.stage)

    @property
    def proposal(self) -> PlanSession | None:
        """The plan that waits for a yes, once nothing is left to ask before it."""
        session = self.plans.get(KIND_OF.get(self.stage, ""))
        is_next = self.question is None and self.progress.doubt is None
        return session if session and session.is_proposed and is_next else None

    @property
    def no_targets(self) -> Notice | None:
        """Why no diet plan can be made, when it is the next thing."""
        if self.stage != "diet_planning" or self.question:
            return None
        return why_no_targets(
            Profile(**self.member.health.profile.model_dump() | profile_facts(self.answers))
        )

    @property
    def earlier_question(self) -> int | None:
        """The place in `QUESTIONS` that going back leads to."""
        stage, question = STAGES.index(self.stage), self.question
        earlier = None
        for place, each in enumerate(QUESTIONS):
            if STAGES.index(each.stage) > stage or (question and question.fields[0] in each.fields):
                break
            if self.answers.applies(each.fields[0]) and each.fields != ("cleared",):
                earlier = place
        return earlier
