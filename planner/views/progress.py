"""The Progress tab: weigh-ins, their trend, and the weekly check-in."""

from datetime import date, timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import mail, members
from planner.actions.facts import weights
from planner.actions.progress import check_ins
from planner.core.errors import Refused
from planner.core.progress import trend
from planner.core.progress.chart import chart_of
from planner.core.progress.check_in import formula_kcal
from planner.forms.progress import WeighInForm
from planner.models import Household, Member
from planner.queries.members import required_member, shows_numbers, targets_of
from planner.queries.progress import progress_of, sampled_weights
from planner.views.base import Request, form_page, posted, whole_number
from planner.views.members import member_or_404

SPANS = {"quarter": timedelta(days=91), "year": timedelta(days=365), "all": None}
WEIGH_INS_A_PAGE = 30


def adult_or_404(request: Request, member_id: int) -> Member:
    member = member_or_404(request, member_id, private=True)
    if member.health.is_child(member.household.today()):
        raise Http404
    return member


def own_progress(request: Request) -> HttpResponse:
    return _progress_page(request, required_member(request.user))


def progress(request: Request, member_id: int) -> HttpResponse:
    return _progress_page(request, member_or_404(request, member_id, private=True))


def _progress_page(request: Request, member: Member) -> HttpResponse:
    household, today = member.household, member.household.today()
    context: dict[str, object] = {"member": member, "is_child": member.health.is_child(today)}
    if not shows_numbers(member, request.user):
        return render(request, "progress/progress.html", context)
    found, imperial = progress_of(member), household.units == Household.Units.IMPERIAL
    span = request.GET.get("span", "") if request.GET.get("span") in SPANS else "quarter"
    last = found.weigh_ins[-1].date if found.weigh_ins else today
    if span == "quarter":
        drawn = [row.weight for row in found.weigh_ins if last - row.date <= trend.LONGEST_RATE_DAYS]
    else:
        drawn = sampled_weights(member, last - length if (length := SPANS[span]) else date.min)
    context |= {
        "numbers": True,
        "today": today,
        "imperial": imperial,
        "progress": found,
        "span": span,
        "has_older": span != "quarter" or len(drawn) < len(found.weigh_ins),
        "chart": chart_of(trend.believed(drawn), found.goal_kg, imperial),
        "targets": targets_of(member, today),
        "formula_kcal": formula_kcal(member.health, today),
        "form": WeighInForm(None, household),
    }
    return render(request, "progress/progress.html", context)


def weigh_in(request: Request, member_id: int) -> HttpResponse:
    member = adult_or_404(request, member_id)
    form, doubt = WeighInForm(posted(request), member.household), ""
    if form.is_valid():
        try:
            weights.record_weight(member, form.as_weight())
        except weights.Doubted as doubted:
            doubt = doubted.message
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("Your weight is saved."))
            return redirect("member-progress", member.pk)
    rows = member.weigh_ins.order_by("-date")[: None if shows_numbers(member, request.user) else 0]
    context = {
        "form": form,
        "member": member,
        "doubt": doubt,
        "imperial": member.household.units == Household.Units.IMPERIAL,
        "page": Paginator(rows, WEIGH_INS_A_PAGE).get_page(request.GET.get("page")),
    }
    return form_page(request, "progress/weigh_in.html", context)


@require_POST
def settle_weigh_in(request: Request, member_id: int, weigh_in_id: int) -> HttpResponse:
    """Confirm it or delete it. One that is gone already, as after a double tap, needs nothing."""
    member = adult_or_404(request, member_id)
    for row in member.weigh_ins.filter(pk=weigh_in_id):
        if "confirm" in request.POST:
            weights.record_weights(member, [row.weight._replace(confirmed=True)])
        else:
            weights.delete_weigh_in(member, row)
            messages.success(request, _("The weigh-in is deleted."))
    return redirect("weigh-in" if "from_list" in request.POST else "member-progress", member.pk)


@require_POST
def check_in(request: Request, member_id: int) -> HttpResponse:
    member, action = adult_or_404(request, member_id), request.POST.get("do")
    try:
        if action == "email":
            check_ins.email_check_in(member, request.user)
            messages.success(request, mail.sent_note(request.user.email))
        elif action == "formula":
            members.record_adjustment(member, None)
            messages.success(request, _("Your targets come from the formula again."))
        else:
            messages.success(request, _answer(request, member))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("member-progress", member.pk)


@login_not_required
def check_in_by_link(request: Request, token: str) -> HttpResponse:
    """Mail scanners open links, so only the button's POST changes anything."""
    member = check_ins.member_of_link(token)
    if request.method == "POST":
        return render(request, "progress/link.html", {"answered": _answer(request, member)})
    return render(request, "progress/link.html", {"proposal": check_ins.open_check_in(member)})


def _answer(request: Request, member: Member) -> str:
    approve = request.POST.get("do") == "approve"
    check_ins.answer_check_in(member, whole_number(request.POST.get("kcal")), approve)
    if approve:
        return _("Approved. Proposed weeks and later ones follow the new target.")
    return _("Your target stays as it is. The next check-in is in a week.")


urlpatterns = [
    path("progress/", own_progress, name="progress"),
    path("members/<int:member_id>/progress/", progress, name="member-progress"),
    path("members/<int:member_id>/weight/", weigh_in, name="weigh-in"),
    path("members/<int:member_id>/weight/<int:weigh_in_id>/", settle_weigh_in, name="settle-weigh-in"),
    path("members/<int:member_id>/check-in/", check_in, name="check-in"),
    path("check-in/<token>/", check_in_by_link, name="check-in-by-link"),
]
