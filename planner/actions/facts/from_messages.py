"""Acting on what a message says about people, before the plan's own reader gets the rest."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.actions.facts.recording import dispute_facts, note_whose, record_facts
from planner.actions.facts.weights import Doubted, record_weight
from planner.actions.households import lock_and_reload
from planner.actions.planning.plans import optional_message
from planner.actions.reloading import reload
from planner.core.body_units import weight_text
from planner.core.errors import Refused
from planner.core.facts import Fact, Setting, Statement, read_facts
from planner.core.facts.statements import Who
from planner.core.facts.weights import read_weight
from planner.core.i18n import listed
from planner.core.pregnancy import due_date_at
from planner.core.progress.trend import Weight
from planner.models import Household, Member, PlanSession
from planner.queries.facts import fitting, names_in, saved_as
from planner.queries.training import DIET, WORKOUT


@dataclass(frozen=True)
class FactsSaved:
    reply: str
    """Empty if the message said nothing that needs one."""
    rest: str
    """What is left for the plan's own reader, or for a model."""
    states_a_fact: bool
    seen: int | None
    """The revision to act on. The person has not missed one that their own words brought about."""


@contextmanager
def saving_facts(
    text: str,
    household: Household,
    speaker: Member | None,
    session: PlanSession | None = None,
    seen: int | None = None,
) -> Iterator[FactsSaved]:
    """Use it outside any transaction: the facts stay if the rest is refused, and the refusal says so.

    `speaker` is whom "I" means: on a personal plan, the person whose plan it is.
    """
    told = _hear(optional_message(text), household, speaker, session, seen)
    if speaker and not speaker.health.is_child(household.today()):
        told = _hear_weight(told, speaker, session)
    try:
        yield told
    except Refused as refusal:
        if told.states_a_fact:
            refusal.message = f"{told.reply} {refusal.message}"
        raise


def _hear(
    text: str, household: Household, speaker: Member | None, session: PlanSession | None, seen: int | None
) -> FactsSaved:
    kind = session.kind if session else ""
    setting: Setting = "personal" if kind in (DIET, WORKOUT) else "meals"
    reading = read_facts(text, setting, names_in(household))
    reading = reading.said_by(speaker.health.profile.gender if speaker else None)
    if not reading.statements:
        return FactsSaved("", text, False, seen)
    with transaction.atomic():
        lock_and_reload(household)
        is_current = _is_current(session, seen)
        reply = act_on(reading.statements, household, speaker, is_shared=kind == PlanSession.Kind.WEEK)
    return FactsSaved(
        reply or ("" if reading.rest else nothing_saved()),
        reading.rest,
        any(each.stance == "stated" and each.values for each in reading.statements),
        _seen_after(session, seen, is_current),
    )


def _hear_weight(told: FactsSaved, speaker: Member, session: PlanSession | None) -> FactsSaved:
    """A diet plan's own reader gets the weight as well, since it says what became of the figures."""
    if not (said := read_weight(told.rest, speaker.health.profile.weight_kg)):
        return told
    household, seen, is_diet = speaker.household, told.seen, session and session.kind == DIET
    with transaction.atomic():
        lock_and_reload(household)
        is_current = _is_current(session, seen)
        try:
            record_weight(speaker, Weight(household.today(), said.kg))
        except Doubted:
            # The conversation may be shared, so it does not say what the other weights are.
            reply = _("That is far from your last weight, so it is not saved. Enter it under Progress.")
        else:
            weight = weight_text(said.kg, household.units == Household.Units.IMPERIAL)
            reply = _("Saved for %(name)s: %(facts)s.") % {"name": speaker.name, "facts": weight}
    told = replace(told, seen=_seen_after(session, seen, is_current))
    if is_diet:
        return told
    return replace(told, reply=f"{told.reply} {reply}".strip(), rest=said.rest, states_a_fact=True)


def _is_current(session: PlanSession | None, seen: int | None) -> bool:
    return bool(session and seen and PlanSession.objects.filter(pk=session.pk, revision=seen).exists())


def _seen_after(session: PlanSession | None, seen: int | None, was_current: bool) -> int | None:
    """After the commit, which refits a week. An edit that came in between is someone else's."""
    if not session:
        return seen
    reload(session)
    if not (seen and was_current):
        return seen
    edits = session.revisions.filter(number__gt=seen, undoes_to__isnull=False)
    return seen if session.kind == PlanSession.Kind.WEEK and edits.exists() else session.revision


def nothing_saved() -> str:
    return _("Understood. I have saved nothing.")


def act_on(
    statements: Iterable[Statement], household: Household, speaker: Member | None, is_shared: bool = False
) -> str:
    """Inside a transaction. Saves what is stated, and returns what to say back.

    Where the conversation `is_shared`, the reply does not tell which conditions someone has.
    """
    members, replies = list(household.members.all()), []
    speaker_row = next((member for member in members if member == speaker), None)
    for statement in statements:
        for who in statement.who:
            said = list(_act(statement, who, _meant(who, members, speaker), speaker_row, members))
            if not (is_shared and statement.stance == "denied" and statement.kind != "allergy"):
                replies += said
    if speaker:
        reload(speaker)
    return " ".join(dict.fromkeys(replies))


def _meant(who: Who, members: list[Member], speaker: Member | None) -> list[Member]:
    """Empty where it is not certain."""
    if isinstance(who, int):
        return [member for member in members if member.pk == who]
    if who == "self" or (who == "someone" and speaker and speaker.account_id is None):
        return [member for member in members if member == speaker]
    candidates = fitting(who, members, speaker) if who != "someone" else []
    return candidates if len(candidates) == 1 or who == "children" else []


def _act(
    statement: Statement, who: Who, meant: list[Member], speaker: Member | None, members: list[Member]
) -> Iterator[str]:
    facts, is_allergy = statement.facts, statement.kind == "allergy"
    allowed = [member for member in meant if is_allergy or member.account_id is None or member == speaker]
    if statement.stance == "asked":
        yield from _answers(facts, members)
    elif statement.stance == "unsure" and facts:
        text = _("Does anyone here have %(facts)s? I could not tell, so say who does if it is to be saved.")
        yield text % {"facts": listed([fact.label for fact in facts])}
    elif statement.stance == "denied":
        for member in allowed:
            if saved := dispute_facts(member, facts):
                text = _("Still saved for %(name)s: %(facts)s. If that no longer holds, press “Take it off”.")
                yield text % _said(member, saved)
    elif not facts:
        yield _("Which food is the allergy to?")
    elif meant:
        for member in allowed:
            yield from _save(member, facts, statement.weeks)
            note_whose(member, facts, "")
        for member in meant:
            if member not in allowed:
                yield _("Only %(name)s can change their own profile.") % {"name": member.name}
    elif is_allergy and speaker and who != "outsider":
        yield _("I cannot tell whose allergy that is, so it goes under your name. Or say it with theirs.")
        new = [fact for fact in facts if not saved_as(speaker, fact)]
        yield from _save(speaker, facts)
        note_whose(speaker, new, str(who))
    elif is_allergy or who != "outsider":
        yield _("I cannot tell who that is, so I have not saved it. Say it with their name.")


def _save(member: Member, facts: list[Fact], weeks: int | None = None) -> Iterator[str]:
    # A date that the person has entered is better than one counted from the weeks.
    needs_date = Fact(kind="condition", value="pregnancy") in facts and not member.health.profile.due_date
    due_date = due_date_at(weeks, member.household.today()) if weeks and needs_date else None
    record_facts(member, facts, due_date=due_date)
    effects = {
        "allergy": _("An allergy holds for the whole household."),
        "condition": _("No calories are taken off from now on. Please ask a clinician about targets."),
        "concern": _("A workout programme needs a clinician’s clearance."),
    }
    yield _("Saved for %(name)s: %(facts)s.") % _said(member, facts)
    yield effects[facts[0].kind]
    if due_date:
        text = _("That puts the due date near %(date)s. You can correct it in the profile.")
        yield text % {"date": date_format(due_date)}


def _answers(facts: list[Fact], members: list[Member]) -> Iterator[str]:
    """A week's conversation is shared, so an answer never tells whether a condition is saved."""
    for fact in facts:
        holders = [member.name for member in members if fact.kind == "allergy" and saved_as(member, fact)]
        words = {"fact": fact.label, "names": listed(holders)}
        if holders:
            yield _("Dishes are checked for %(fact)s, which is saved for %(names)s.") % words
        elif fact.kind == "allergy":
            yield _("Nobody here has %(fact)s saved, so dishes are not checked for it.") % words
        else:
            yield _("Plans allow for %(fact)s once it is saved. A question saves nothing.") % words


def _said(member: Member, facts: list[Fact]) -> dict[str, str]:
    return {"name": member.name, "facts": listed([fact.label for fact in facts])}
