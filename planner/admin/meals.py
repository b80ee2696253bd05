from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from planner.actions.households import lock_and_reload
from planner.actions.library import meals
from planner.admin.forms import GuessForm, MealForm
from planner.core.vocabulary import MEAL_TYPES, effort_band
from planner.models import Account, Household, Meal
from planner.models.fields import choices
from planner.queries.analysis import report_for
from planner.queries.foods import book_of
from planner.queries.meals import searched
from planner.queries.translations import localised
from planner.templatetags.weekplate import allergens


def household_of(request: HttpRequest) -> Household:
    return cast(Account, request.user).household


class EffortFilter(admin.SimpleListFilter):
    title, parameter_name = _("effort"), "effort_band"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(dict.fromkeys(map(effort_band, range(1, 11))))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Meal]) -> QuerySet[Meal]:
        efforts = [effort for effort in range(1, 11) if effort_band(effort)[0] == self.value()]
        return queryset.filter(effort__in=efforts) if self.value() else queryset


class OriginFilter(admin.SimpleListFilter):
    title, parameter_name = _("origin"), "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("own", _("Our own")), ("starter", _("Starter dishes"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Meal]) -> QuerySet[Meal]:
        by_origin = {"own": queryset.filter(starter_key=""), "starter": queryset.exclude(starter_key="")}
        return by_origin.get(self.value() or "", queryset)


class MealList(ChangeList):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        self.title = str(_("Edit meals"))
        if request.GET.get("needs_review__exact") != "1":
            self.list_editable = ()

    @property
    def page(self) -> Any:
        return None if self.show_all and self.can_show_all else self.paginator.get_page(self.page_num)


def _marking(name: str, description: Any, **marks: Any) -> Callable[..., None]:
    @admin.action(description=description, permissions=["change"])
    def mark(model_admin: "MealAdmin", request: HttpRequest, chosen: QuerySet[Meal]) -> None:
        count = meals.mark_meals(household_of(request), set(chosen.values_list("pk", flat=True)), **marks)
        said = ngettext("%(count)s meal was changed.", "%(count)s meals were changed.", count)
        messages.success(request, said % {"count": count})

    mark.__name__ = name
    return mark


class MealAdmin(admin.ModelAdmin[Meal]):
    """Every view and action starts from `get_queryset`, which holds one household's meals."""

    form = MealForm
    view_on_site = False
    save_as = True
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    list_display = ["name", "meal_type", "effort", "contains", "last_planned", "marks"]
    list_editable = ["meal_type", "effort"]
    list_filter = [
        "meal_type", EffortFilter, OriginFilter, "has_red_meat", "kid_friendly", "freezes", "favourite",
        "never_again", "needs_attention", "needs_review",
    ]  # fmt: skip
    search_fields = ["search_text"]
    ordering = [Lower("name")]  # type: ignore[list-item]
    actions = [
        _marking("favourite", _("Make them favourites"), favourite=True),
        _marking("never_again", _("Never plan them again"), never_again=True),
        _marking("unmark", _("Plan them as usual"), favourite=False, every_week=False, never_again=False),
        _marking("kid_friendly", _("Mark them as kid-friendly"), kid_friendly=True),
        _marking("confirm_guesses", _("Confirm the guessed type and effort"), needs_review=False),
        *(
            _marking(f"make_{key}", format_lazy("{}: {}", _("Set the type"), label), meal_type=key)
            for key, label in choices(MEAL_TYPES)
        ),
    ]

    def _signed_in(self, request: HttpRequest, obj: Meal | None = None) -> bool:
        return request.user.is_authenticated

    has_module_permission = has_view_permission = has_add_permission = _signed_in
    has_change_permission = has_delete_permission = _signed_in

    def get_queryset(self, request: HttpRequest) -> QuerySet[Meal]:
        return household_of(request).meals.order_by(Lower("name"))

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Meal | None:
        meal = super().get_object(request, object_id, from_field)
        return localised(meal) if meal else None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Meal], search_term: str
    ) -> tuple[QuerySet[Meal], bool]:
        return searched(queryset, search_term), False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return MealList

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> type[GuessForm]:
        return GuessForm

    def get_form(
        self, request: HttpRequest, obj: Meal | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        original_id = request.resolver_match and request.resolver_match.kwargs.get("object_id")
        return type("MealForm", (MealForm,), {"household": household_of(request), "original_id": original_id})

    @admin.display(description=_("allergens"))
    def contains(self, meal: Meal) -> str:
        composition = meal.composition
        return allergens(composition.allergens) if composition.known else str(_("Unknown"))

    @admin.display(description=_("notes"))
    def marks(self, meal: Meal) -> str:
        names = ("favourite", "never_again", "needs_attention", "needs_review")
        fields = [Meal._meta.get_field(name) for name in names if getattr(meal, name)]
        return ", ".join(str(field.verbose_name) for field in fields)  # type: ignore[union-attr]

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        # Held before the meal is read, so that of two people saving at once the second is told.
        with transaction.atomic():
            lock_and_reload(household_of(request))
            if object_id and "seen" in request.POST and not self.get_object(request, object_id):
                object_id = None  # It was deleted under their hands, and the form offers to add it again.
            return super().changeform_view(request, object_id, *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        form = context["form"] = context["adminform"].form
        meal, book = form.instance, book_of(household_of(request))
        context["report"] = report_for(cast(Account, request.user), meal.lines, meal.composition, book)
        response = super().render_change_form(request, context, *args, **kwargs)
        response.status_code = 422 if form.errors else 200
        return response

    def save_model(self, request: HttpRequest, obj: Meal, form: Any, change: bool) -> None:
        if isinstance(form, GuessForm):
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            meals.update_meal(obj, needs_review=False, **changes)
        elif twin := form.twin():
            obj.pk = twin.pk
        else:
            obj.needs_review = obj.servings_in_doubt = False
            meals.save_meal(obj, [side.pk for side in form.cleaned_data["usual_sides"]])

    def response_post_save_change(self, request: HttpRequest, obj: Meal) -> Any:
        """To the meal's page, for someone who came from the site."""
        if request.GET.get("from") == "page":
            return redirect(obj)
        return super().response_post_save_change(request, obj)

    response_post_save_add = response_post_save_change

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        names = [meal.name for meal in objs]
        return names, {Meal._meta.verbose_name_plural: len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Meal) -> None:
        meals.delete_meals(household_of(request), [obj.pk])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Meal]) -> None:
        meals.delete_meals(household_of(request), set(queryset.values_list("pk", flat=True)))
