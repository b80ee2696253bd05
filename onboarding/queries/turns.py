"""What the conversation says next, and how a message to it is to be read."""

from dataclasses import replace

from django.utils.translation import gettext as _

from onboarding.core import script
from onboarding.core.script import ReplyButton, Turn
from onboarding.models import ChatMessage
from onboarding.queries.standing import Standing
from planner.core import model_critique
from planner.core.i18n import figure
from planner.core.language.readers.profile import Situation
from planner.core.language.readers.profile.health import says_yes
from planner.core.text import words
from planner.models import PlanSession
from planner.queries.facts import disputed_facts, names_in
from planner.queries.training import WORKOUT, diet_of, workout_of


def turn_of(standing: Standing) -> Turn:
    turn = _waiting_for(standing)
    if standing.stage == "workout_planning":
        return replace(
            turn, replies=(*turn.replies, ReplyButton(_("Skip the workout"), intent="skip_workout"))
        )
    return turn


def _waiting_for(standing: Standing) -> Turn:
    progress, question = standing.progress, standing.question
    if progress.doubt:
        is_open = bool(question and question.fields == (progress.doubt.field,))
        return script.ask_about(progress.doubt, standing.imperial, is_open)
    if question:
        return (script.ask if progress.revisiting is None else script.ask_again)(question.fields)
    if reason := standing.no_targets:
        text = _("%(reason)s Shall I save your answers and finish without a diet plan?")
        return Turn(text % {"reason": reason.message}, (ReplyButton(_("Save and finish"), intent="approve"),))
    if standing.proposal:
        return _offer(standing.proposal, standing.member.hide_numbers)
    if standing.stage == "done":
        return Turn(_("You are all set. Weekplate can now propose a week of meals, or a day of recipes."))
    return Turn(_("I could not make a plan from these answers. Please change one of them."))


def _offer(session: PlanSession, hide_numbers: bool) -> Turn:
    if session.kind == WORKOUT:
        plan = workout_of(session)
        text = _(
            "Here is your programme: %(split)s, %(days)s days a week, up to %(minutes)s minutes each. "
            "Does it work for you?"
        ) % {"split": plan.training_split, "days": plan.frequency, "minutes": plan.duration_minutes}
        return Turn(text, (ReplyButton(_("Approve this programme"), intent="approve"),))
    diet = diet_of(session)
    text = _(
        "Here is your diet plan: %(kcal)s kcal and %(protein)s g of protein a day. Does it work for you?"
    ) % {
        "kcal": figure(diet.daily_calories),
        "protein": round(diet.protein_g),
    }
    plain = _("Here is your diet plan. Does it work for you?")
    return Turn(
        plain if hide_numbers else text, (ReplyButton(_("Approve this diet plan"), intent="approve"),)
    )


def key_of(standing: Standing) -> str:
    """It differs whenever the person is asked something else or shown another revision."""
    if session := standing.proposal:
        return f"{session.pk.hex}.{session.revision}"
    doubt, question = standing.progress.doubt, standing.question
    return ".".join([standing.stage, *([doubt.field] if doubt else question.fields if question else ())])


def back_reply() -> ReplyButton:
    return ReplyButton(_("Go back"), intent="back")


def retraction(standing: Standing) -> tuple[ReplyButton, ...]:
    """For the API. The page has its own button beside each fact."""
    return (ReplyButton(_("Take it off"), intent="retract"),) if disputed_facts(standing.member) else ()


def reply_named(standing: Standing, text: str) -> ReplyButton | None:
    """A plain yes or no presses a button too, where a single fact waits to be confirmed."""
    replies, doubt = turn_of(standing).replies, standing.progress.doubt
    is_single = doubt and doubt.reason == "confirm" and len(doubt.said) == 1
    if is_single and (says_yes(text) or words(text) in (["no"], ["nope"])):
        return replies[0] if says_yes(text) else script.leave_it()
    offered = (*replies, back_reply(), *retraction(standing))
    return next((reply for reply in offered if reply.label.casefold() == text.casefold()), None)


def situation_of(standing: Standing) -> Situation:
    doubt, member = standing.progress.doubt, standing.member
    return Situation(
        asked=turn_of(standing).asked,
        known=standing.answers,
        imperial=standing.imperial,
        about_food=standing.stage in ("diet_planning", "done"),
        unsure_weight=doubt.said[0] if doubt and doubt[:2] == ("weight_kg", "unit") else None,
        names={pk: name for pk, name in names_in(member.household).items() if pk != member.pk},
    )


def turns_before(message: ChatMessage) -> list[model_critique.Turn]:
    earlier = message.conversation.messages.filter(pk__lt=message.pk)
    return [model_critique.Turn(each.role, each.content) for each in earlier]
