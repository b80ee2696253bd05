"""The people of the household: what they eat, their profile and their targets."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import members
from planner.actions.facts.recording import edit_member, move_allergy, retract_fact
from planner.core.facts import facts_from
from planner.core.foods.avoid import describe, read_avoid
from planner.core.pregnancy import is_past_due
from planner.core.targets import why_no_targets
from planner.forms.members import EatingForm, ProfileForm
from planner.models import Household, Member
from planner.queries.facts import may_change, saved_facts
from planner.queries.members import eater_of, facts_of, named_dishes, shows_numbers
from planner.views.base import Request, form_page, locks_household, posted, refusals_on

WEIGH_INS_SHOWN = 5


def member_or_404(request: Request, member_id: int, private: bool = False) -> Member:
    """With `private`, only a member whose profile and plans this account may see."""
    member = get_object_or_404(request.user.household.members, pk=member_id)
    if private and not member.is_open_to(request.user):
        raise Http404
    return member


def _is_imperial(request: Request) -> bool:
    return request.user.household.units == Household.Units.IMPERIAL


def add_member(request: Request) -> HttpResponse:
    form = EatingForm(posted(request), request.user.household, {})
    if form.is_valid():
        with refusals_on(form):
            added = members.add_member(request.user.household, **form.facts())
            # An allergy in free words is said back on their page, which must not be skipped.
            if "another" not in request.POST or form.cleaned_data["other_allergies"]:
                return redirect("member", added.pk)
            messages.success(request, _("%(name)s is added.") % {"name": added.name})
            return redirect(request.path)
    return form_page(request, "members/eating.html", {"form": form})


def member(request: Request, member_id: int) -> HttpResponse:
    return render(request, "members/member.html", _about(request, member_or_404(request, member_id)))


def _about(request: Request, member: Member) -> dict[str, object]:
    today = request.user.household.today()
    eater = eater_of(member, today)
    context: dict[str, object] = {
        "member": member,
        "eater": eater,
        "allergies": [(read_avoid(word), describe(read_avoid(word))) for word in member.allergies],
        "dislikes": [(read_avoid(word), describe(read_avoid(word))) for word in member.dislikes],
        **named_dishes(member),
        "is_open": member.is_open_to(request.user),
    }
    if not context["is_open"]:
        return context
    return context | {
        "is_child": member.health.is_child(today),
        "concerns": facts_from(concerns=member.health.concerns),
        "is_past_due": is_past_due(member.health.profile, today),
        "numbers": shows_numbers(member, request.user),
        "no_targets": why_no_targets(member.health.profile_on(today)),
        "weigh_ins": member.weigh_ins.order_by("-date")[:WEIGH_INS_SHOWN],
        "imperial": _is_imperial(request),
    }


@locks_household
def eating(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id)
    facts = facts_of(member, request.user.household.today())
    form = EatingForm(posted(request), member.household, facts, with_age=member.is_open_to(request.user))
    if form.is_valid():
        with refusals_on(form):
            edit_member(member, **form.facts())
            return redirect("member", member.pk)
    return form_page(request, "members/eating.html", {"form": form, "member": member})


@locks_household
def profile(request: Request, member_id: int) -> HttpResponse:
    member, today = member_or_404(request, member_id, private=True), request.user.household.today()
    if member.health.is_child(today):
        return redirect("member", member.pk)
    form = ProfileForm(posted(request), facts_of(member, today), _is_imperial(request))
    if form.is_valid():
        with refusals_on(form):
            edit_member(member, **form.facts())
            return redirect("member", member.pk)
    return form_page(request, "members/profile.html", {"form": form, "member": member})


@require_POST
def end_pregnancy(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    members.end_pregnancy(member, is_breastfeeding="breastfeeding" in request.POST)
    messages.success(request, _("Saved. The targets and the next plans follow."))
    return redirect("member", member.pk)


@require_POST
def take_back(request: Request, member_id: int) -> HttpResponse:
    """A fact that is gone already, as after a double tap, gets the same answer as one that is private."""
    member, named = member_or_404(request, member_id), (request.POST.get("kind"), request.POST.get("value"))
    fact = next((each for each in saved_facts(member) if (each.kind, each.value) == named), None)
    to = request.POST.get("to", "")
    if fact and fact.kind == "allergy" and to.isdecimal():
        move_allergy(member, fact, other := member_or_404(request, int(to)))
        messages.success(
            request, _("Saved for %(name)s: %(facts)s.") % {"name": other.name, "facts": fact.label}
        )
    elif fact and may_change(request.user, member, fact):
        retract_fact(member, fact)
        messages.success(
            request, _("Taken off for %(name)s: %(fact)s.") % {"name": member.name, "fact": fact.label}
        )
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_ours else redirect("member", member.pk)


@require_POST
def remove_member(request: Request, member_id: int) -> HttpResponse:
    members.remove_member(member_or_404(request, member_id), by=request.user.pk)
    return redirect("household")


urlpatterns = [
    path("members/add/", add_member, name="add-member"),
    path("members/<int:member_id>/", member, name="member"),
    path("members/<int:member_id>/eating/", eating, name="member-eating"),
    path("members/<int:member_id>/profile/", profile, name="member-profile"),
    path("members/<int:member_id>/pregnancy/end/", end_pregnancy, name="end-pregnancy"),
    path("members/<int:member_id>/facts/remove/", take_back, name="take-back-fact"),
    path("members/<int:member_id>/remove/", remove_member, name="remove-member"),
]
