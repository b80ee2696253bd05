"""Every route of the site, and who may use it. A new one fails the privacy promise until it is named here."""

import re
from dataclasses import dataclass

from django.urls import get_resolver

ACCESS = {
    # Anybody.
    "open": """
        health manifest service-worker setup account_signup account_login account_logout admin:login
        account_reset_password account_reset_password_done account_reset_password_from_key_done
        api:openapi-json api:api-root api/v1/
    """,
    # Whoever holds the secret in its path or header.
    "secret": """
        approve-by-link calendar-feed join unsubscribe account_reset_password_from_key metrics
        check-in-by-link
    """,
    # Any account. Its path names nothing, so it works on the caller's own household.
    "own": """
        home more account tokens invitations delete-account delete-household account_change_password
        account_set_password outbox no-signal pages-to-keep calendar weekly-mail failures retry-jobs
        household rules standing add-member workout diet week new-week week-history new-day
        training start keep-rules pick-dishes style
        meals meals-attention hide-starters more-starters own-foods add-food analyse safe-products
        import-meals export-meals export-json export-csv export-archive
        onboarding onboarding-later onboarding-form api:send_message api:get_onboarding
        freezer freezer-take add-stock cook-now add-allergy progress
        pantry pantry-change shopping shopping-ticks shopping-change shopping-price shopping-aisles
        admin:index admin:jsi18n admin:app_list admin:planner_meal_changelist admin:planner_meal_add
        admin/(?P<url>.*)$
        api:get_household api:put_household api:analyse_ingredients api:list_meals api:add_meal
        api:generate_diet
        api:list_members api:add_member api:generate api:generate_workout api:generate_day api:import_meals
    """,
    # The accounts of the household whose thing its path names.
    "household": """
        member member-eating remove-member meal mark-meal change-photo photo thumbnail fix-line
        rate forget-ratings meal-opinion add-to-week
        settle-word check-label own-food delete-food remove-correction retry-job
        cook cook-extra week-shopping week-edit week-slot week-reuse week-fridge week-again week-simple
        week-invent take-back-fact week-cheaper week-withdraw week-extra week-make-extra week-prep
        week-event week-undo-event week-up-to-date api:add_event api:reopen_week
        admin:planner_meal_history admin:planner_meal_delete admin:planner_meal_change
        admin/planner/meal/<path:object_id>/
        week-move week-slot-move
        api:get_meal api:put_meal api:delete_meal api:get_member api:put_member api:delete_member
        api:get_week api:edit_week api:critique api:finalize api:email api:shopping_list
    """,
    # A week is the household's, and any other plan is personal.
    "plan": """
        plan approve-plan undo-plan email-plan discard-plan retry-plan plan-talk update-plan reopen-plan
    """,
    # Only the adult whose thing its path names.
    "personal": """
        revoke-token withdraw-invitation member-profile end-pregnancy weigh-in week-intake import-report
        review-import settle-import import-columns import-photos import-prefer-own
        retry-import member-workout member-diet workout-form diet-form confirm-clearance
        day-change day-save
        gym move-workout training-log next-block add-exercise exercise edit-exercise
        import-history export-sets api:import_history api:add_sets api:list_sets api:delete_set
        member-progress settle-weigh-in check-in diary diary-meal change-diary api:get_progress
        api:list_weigh_ins api:add_weigh_ins api:delete_weigh_in api:answer_check_in
        export-weights api:list_diary api:add_to_diary api:delete_diary_entry
        api:critique_workout api:get_diet api:critique_diet api:approve_diet
        api:get_workout api:approve_workout api:get_day api:review_day api:email_day api:import
    """,
    "site owner": "status model check-model remove-model model-usage",
}
_ACCESS_OF = {name: access for access, names in ACCESS.items() for name in names.split()}
_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    name: str
    """With its namespace. For a route without a name, its pattern."""
    pattern: str

    @property
    def access(self):
        return _ACCESS_OF.get(self.name)

    @property
    def is_api(self):
        return self.pattern.startswith("api/")

    @property
    def parameters(self):
        return [match[1] or match[2] for match in _PARAMETER.finditer(self.pattern)]

    def path(self, values):
        filled = _PARAMETER.sub(lambda match: str(values[match[1] or match[2]]), self.pattern)
        return "/" + filled.replace("^", "").replace("$", "")


def routes(patterns=None, prefix="", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            inner = f"{each.namespace.partition('-')[0]}:" if each.namespace else namespace
            yield from routes(each.url_patterns, pattern, inner)
        else:
            yield Route(namespace + each.name if each.name else pattern, pattern)
