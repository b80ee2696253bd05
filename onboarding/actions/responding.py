"""What one message does, and what is said back about it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from onboarding.actions import answers
from onboarding.core import script
from onboarding.core.answers import FIELDS, LISTS
from onboarding.core.summary import noted
from onboarding.extraction import checked, combined
from onboarding.models import Conversation
from onboarding.queries.standing import Standing
from onboarding.queries.turns import key_of, reply_named, situation_of, turn_of
from planner.actions.facts.from_messages import act_on, nothing_saved
from planner.actions.facts.recording import record_facts
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.kinds import KINDS
from planner.actions.reloading import reload
from planner.actions.training.critiques import carry_out, critique_of
from planner.actions.training.starts import record_starts
from planner.core.errors import Refused
from planner.core.facts import Statement
from planner.core.i18n import listed
from planner.core.language.assent import is_clear_assent
from planner.core.language.mentions import mentions_in
from planner.core.language.readers.profile import Heard, read_message
from planner.core.language.readers.profile.stated import health_facts
from planner.core.language.readers.starts import read_starts
from planner.core.language.reading import Choice, Reading
from planner.core.model_critique import Turn
from planner.llm.critiques import ModelProposal
from planner.models import PlanSession
from planner.queries.facts import disputed_facts
from planner.queries.training import WORKOUT
from planner.queries.training_log import exercises_of

_HEALTH = ("limitations", "other_limitations", "conditions", "cleared")
_SAID_BY_NAME = ("allergies", "conditions", "other_limitations")
_ALWAYS_HEARD = (*FIELDS["profile"], *_HEALTH, "allergies")


class Response:
    """Made inside the transaction that holds the conversation."""

    def __init__(
        self,
        conversation: Conversation,
        text: str,
        reply: ModelProposal | None = None,
        earlier: Sequence[Turn] = (),
    ) -> None:
        self.starts, text = read_starts(text, exercises_of(conversation.member).values())
        self.conversation, self.text, self.reply, self.earlier = conversation, text, reply, earlier
        self.standing: Standing = answers.standing_in(conversation)
        situation = situation_of(self.standing)
        self.asked = situation.asked
        self.button = reply_named(self.standing, text)
        button = self.button
        self.reading = situation.facts_in("" if button else text)
        self.plain = (
            Heard(dict(button.facts), intent=button.intent)
            if button
            else read_message(text, situation, self.reading)
        )
        self.by_model = checked(reply.operations, text, situation, self.plain) if reply else Heard()
        self.heard = combined(self.plain, self.by_model)
        self.about_facts = ""
        self.choices: tuple[Choice, ...] = ()
        """Offered for the plan that is proposed."""

    def give(self, seen: str) -> list[str]:
        """`seen` is the turn that the person was looking at. A refusal undoes all but the facts."""
        said: list[str] = []
        try:
            self.about_facts = self.keep_facts()
            said.append(self.about_facts)
            with transaction.atomic():
                said += [*self._keep_starts(), *(self._act(seen) if self.text else ())]
        except Refused as refusal:
            self.conversation.refresh_from_db(fields=["stored_progress"])
            said.append(refusal.message)
        return list(filter(None, said))

    def keep_facts(self) -> str:
        """Allergies and conditions, of the speaker or of anyone else. Returns what to say of them."""
        member, own = self.conversation.member, health_facts(self.heard.facts)
        weeks = self.reading.own_weeks
        statements = [
            Statement(kind, tuple(fact.value for fact in facts), ("self",), "stated", 0, 0, weeks=weeks)
            for kind, facts in groupby(own, key=lambda fact: fact.kind)
        ]
        statements += [
            replace(each, who=tuple(who for who in each.who if who != "self" or not each.is_own))
            for each in self.reading.statements
        ]
        if not statements:
            return ""
        reply = act_on(statements, member.household, member)
        if own:
            answers.follow_health(self.conversation)
        if session := self.standing.proposal:
            reload(session)
        return reply

    def _keep_starts(self) -> Iterator[str]:
        if self.starts:
            said, self.choices = record_starts(self.conversation.member, self.starts)
            yield said

    def _act(self, seen: str) -> Iterator[str]:
        standing, heard = self.standing, self.heard
        agrees = heard.intent == "approve" or is_clear_assent(self.text)
        if agrees and (standing.proposal or standing.no_targets):
            yield self._approve() if seen == key_of(standing) else _("The plan has changed since you saw it.")
            return
        if heard.intent == "retract":
            yield self._retract()
            return
        changed = False
        if standing.proposal and (reading := self._about_the_plan(standing.proposal, suggests=False)):
            changed = True
            yield self._carry_out(standing.proposal, reading)
        facts = self._facts(changed)
        yield from self._take(facts, changed)
        if not changed and (intent := self._intent(agrees)):
            yield self._follow(intent)
        elif not (changed or facts or self.conversation.progress.doubt != standing.progress.doubt):
            yield self._explain(agrees)

    def _approve(self) -> str:
        session, account = self.standing.proposal, self.standing.member.account
        if session is None or account is None:
            answers.finish_without_diet_plan(self.conversation, self.standing.answers)
            return _("Your answers are saved.")
        approve_plan(session, account, session.revision)
        return (
            _("Your programme is approved.") if session.kind == WORKOUT else _("Your diet plan is approved.")
        )

    def _retract(self) -> str:
        member = self.conversation.member
        facts = disputed_facts(member)
        record_facts(member, (), instead_of=facts)
        return _("Taken off: %(facts)s.") % {"facts": listed([fact.label for fact in facts])}

    def _about_the_plan(self, session: PlanSession, suggests: bool) -> Reading[Any] | None:
        """None where the plan's own reader has nothing to do, offer or answer."""
        if self.button or self.plain.intent in ("back", "skip_workout"):
            return None
        critique = critique_of(session, self.reading.rest, self.earlier, suggests)
        reading = critique.own
        if reply := self.reply:
            union = KINDS[session.kind].listener.union
            proposed = [each for each in reply.operations if isinstance(each, union)]
            answer = reply.answer if critique.named.asks and not proposed else ""
            reading = critique.weighed(proposed, "" if self.heard.facts else reply.question, answer)
        if "weight_kg" in self.heard.facts:  # It is an answer of the chat's own.
            others = (each for each in reading.requests if getattr(each, "which", "") != "now")
            reading = replace(reading, requests=tuple(others))
        return reading if reading.requests or reading.choices or reading.remark else None

    def _carry_out(self, session: PlanSession, reading: Reading[Any]) -> str:
        reply = carry_out(session, reading)
        self.choices = reply.choices
        return reply.text

    def _facts(self, changed: bool) -> dict[str, Any]:
        """At a proposal, what concerns that plan is left to its own reader of changes."""
        facts, stage = self.heard.facts, self.standing.stage
        if self.standing.proposal is None:
            return facts
        if changed:
            later = FIELDS["diet_planning"] if stage == "workout_planning" else ()
            return {name: value for name, value in facts.items() if name in (*_ALWAYS_HEARD, *later)}
        return self.by_model.facts | {
            name: value for name, value in facts.items() if name not in FIELDS[stage] or name in _ALWAYS_HEARD
        }

    def _take(self, facts: dict[str, Any], changed: bool) -> Iterator[str]:
        conversation, standing = self.conversation, self.standing
        doubts = [each for each in self.heard.doubts if each.field not in facts or each.field in LISTS]
        if standing.proposal:
            doubts = [] if changed else [each for each in doubts if each.field not in FIELDS[standing.stage]]
        if not facts and not doubts:
            return
        before = answers.standing_in(conversation).answers
        base = before
        if standing.progress.revisiting is not None:
            # A second answer replaces the first, except for what must never be talked away.
            again = (
                {*turn_of(standing).asked, "other_limitations"}
                if "limitations" in facts
                else turn_of(standing).asked
            )
            base = before.replace(**{name: () for name in LISTS if name in again and name != "allergies"})
            if "heart" in (before.limitations or ()):
                base = base.told({"limitations": ("heart",)})
        is_answered = "limitations" in facts and "limitations" in self.asked
        is_answered &= all(each.field != "limitations" for each in doubts)
        after = base.told(facts | {"health_unasked": before.lacks("limitations") and not is_answered})
        answers.keep(conversation, doubt=next(iter(doubts), None), revisiting=None)
        answers.adopt(conversation, before, after)
        # The buttons that ask for the unit read "180 kg" and "180 lb".
        unit = self.button.label[-2:] if self.button else self.plain.weighs_in
        switched = "weight_kg" in facts and answers.follow_unit(conversation, unit)
        if not self.button:
            named = [name for name in facts if not (name in _SAID_BY_NAME and facts[name])]
            if after.limitations and set(after.limitations) <= {"heart", "pregnancy"}:
                named = [name for name in named if name != "limitations"]
            yield noted(after, named, answers.standing_in(conversation).imperial)
        if switched:
            yield _("Plates and shopping will be in ounces too. You can change that under More, Household.")

    def _intent(self, agrees: bool) -> str:
        standing, intent = self.standing, self.heard.intent
        is_detour = standing.progress.revisiting is not None or standing.progress.doubt
        if is_detour and not self.heard.facts and (agrees or intent in ("keep", "skip")):
            return "keep"
        if intent == "skip" and standing.stage == "workout_planning":
            return "skip_workout"
        return intent if intent in ("back", "skip_workout", "want_workout") else ""

    def _follow(self, intent: str) -> str:
        earlier = self.standing.earlier_question
        answers.keep(self.conversation, doubt=None, revisiting=earlier if intent == "back" else None)
        if intent == "back" and earlier is None:
            return _("This is the first question.")
        if intent.endswith("workout"):
            answers.want_workout(self.conversation, intent == "want_workout")
        if intent == "skip_workout":
            return _("No programme for now. You can make one later, under More.")
        return ""

    def _explain(self, agrees: bool) -> str:
        standing, intent = self.standing, self.heard.intent
        if self.about_facts:
            return ""
        if self.reading.statements and not self.reading.rest:
            return nothing_saved()
        if self.reply and self.reply.answer and mentions_in(self.text).asks:
            return self.reply.answer
        if self.reply and self.reply.question:
            return self.reply.question
        asks = intent in ("question", "unsure", "skip") or "?" in self.text
        if session := standing.proposal:
            return self._carry_out(session, self._about_the_plan(session, suggests=True) or Reading())
        asked = turn_of(standing).asked
        if asked == ("cleared",):
            meanwhile = _("Until then, you can skip the workout and go on to food.")
            return f"{script.explanation(asked)} {meanwhile}"
        if asks and asked:
            return script.explanation(asked)
        if not asked:
            return _("Tell me if any of your answers has changed. Each plan can be changed on its own page.")
        is_start = self.conversation.messages.count() <= 2
        return "" if agrees or is_start or self.heard.doubts else _("Sorry, I did not catch that.")
