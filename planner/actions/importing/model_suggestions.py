"""A model's suggestions for an import's unknown lines. They change nothing until a person chooses one."""

from collections.abc import Sequence

from django.db import transaction

from planner.actions import jobs
from planner.actions.households import lock_and_reload
from planner.actions.model_calls import ModelError, ask_model
from planner.core.foods.line import Line
from planner.core.foods.suggestions import foods_called
from planner.llm.foods import FoodsReply, foods_prompt, names_for
from planner.models import Household, Job
from planner.queries.foods import book_of
from planner.queries.import_review import SUGGESTING, SUGGESTIONS


@transaction.atomic
def ask_for_foods(household: Household, lines: Sequence[Line]) -> Job:
    """A second press joins the question that is under way."""
    lock_and_reload(household)
    pending = household.jobs.filter(name=SUGGESTING, state__in=Job.PENDING).first()
    payload = {"lines": [line.model_dump(mode="json", exclude_defaults=True) for line in lines]}
    return pending or jobs.enqueue(SUGGESTING, payload, household)


@jobs.handler(SUGGESTING, attempts=1)
def suggest_foods(job: Job) -> None:
    assert job.household
    lines = [Line.model_validate(line) for line in job.payload["lines"]]
    try:
        reply = ask_model(job.household, "foods", foods_prompt([line.text for line in lines]), FoodsReply)
    except ModelError as error:
        job.result = {"error": error.message}
        return
    book = book_of(job.household)
    job.result = {
        "foods": {
            line.name: [food.key for food in foods_called(names_for(number, reply.value), line, book)][
                :SUGGESTIONS
            ]
            for number, line in enumerate(lines, 1)
        }
    }
