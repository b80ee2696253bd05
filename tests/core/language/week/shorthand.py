"""A whole reading on one line, as the table of wordings writes it."""

from collections import defaultdict

from planner.core.vocabulary import MAIN_MEALS
from planner.core.week.edits.operation_builder import OperationBuilder
from planner.core.week.requests import Edit, Portions

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def shorthand(reading, week, context):
    """ "mon.d fill easier" fills Monday dinner with something easier. "?" means that choices are offered."""
    builder, keys, others = OperationBuilder(week, context), defaultdict(list), []
    for request in reading.requests:
        if isinstance(request, Edit) and not isinstance(request, Portions):
            builder.take(request)
        else:
            others.append(_request(request))
    for operation in builder.operations:
        if operation.action != "release":
            keys[_what(operation, context)].append((operation.day_index, operation.meal_type))
    parts = [f"{_where(where)} {what}" for what, where in keys.items()]
    return "; ".join([*sorted(parts), *others, *"?" * bool(reading.choices)]) or "nothing"


def _request(request):
    fields = request.model_dump(exclude_defaults=True)
    days = fields.pop("days", [fields.pop("day")] if "day" in fields else ())
    values = [each for value in fields.values() for each in (value if isinstance(value, tuple) else [value])]
    return " ".join([request.kind, *(DAYS[day] for day in days if len(days) < 7), *map(str, values)])


def _what(operation, context):
    words = [operation.action]
    if operation.meal_id:
        words.append(context.dishes[operation.meal_id].name)
    for name, value in operation.wish.model_dump(exclude_defaults=True, exclude={"different"}).items():
        sign = {"with_words": "+", "without_words": "-"}.get(name)
        words += [sign + each.lower() for each in value] if sign else [name if value is True else str(value)]
    words += [f"for {eater.name}" for eater in context.eaters if eater.id == operation.member_id]
    if operation.source:
        words.append(f"of {_where([operation.source])}")
    if operation.made_on:
        words.append("ahead")
    if operation.servings:
        words.append(f"{operation.servings:g}")
    if operation.absent is not None:
        words += [f"-{eater.name}" for eater in context.eaters if eater.id in operation.absent] or ["all"]
    if operation.guests is not None:
        words.append(f"+{operation.guests}")
    return " ".join(words)


def _where(keys):
    if len(keys) == 21:
        return "all"
    names = []
    for day, name in enumerate(DAYS):
        meals = "".join(meal[0] for meal in MAIN_MEALS if (day, meal) in keys)
        names.append(meals and (name if len(meals) == 3 else f"{name}.{meals}"))
    endings = {name[3:] for name in names}
    return f"all{endings.pop()}" if len(endings) == 1 and all(names) else " ".join(filter(None, names))
