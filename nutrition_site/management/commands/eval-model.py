from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Count, Max, Q, Sum

from nutrition_site.evaluation import RUNS, cases
from planner.actions.model_calls import model_is_on, providers, warm_up
from planner.actions.operating import upgrades
from planner.models import ModelCall

_ROW = "{:11} {:>7} {:>7} {:>7} {:>5} {:>8} {:>9} {:>10} {:>7} {:>8}"
_SERVER_IS_DOWN = ("unreachable", "bad_key", "not_found", "quota")


class Command(BaseCommand):
    help = "Runs fixed messages and days of recipes against the main model, and prints how it did."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", choices=list(RUNS), action="append", help="run just this kind of case")
        parser.add_argument("--limit", type=int, help="run just the first so many cases of each kind")

    def handle(self, *_args: Any, only: list[str] | None, limit: int | None, **options: Any) -> None:
        upgrades.bring_up_to_date()
        if not model_is_on():
            raise CommandError("No model is set up. For help, run: weekplate check-model")
        if limit is not None and limit < 1:
            raise CommandError("--limit must be 1 or more.")
        # A fallback would answer for the model that is being measured.
        settings.LLM_PROVIDERS = providers()[:1]
        warm_up()
        self.stdout.write(f"Evaluating {settings.LLM_PROVIDERS[0].model}. Add -v 2 to see its answers.")
        rows = [self._run(kind, limit, options["verbosity"] > 1) for kind in only or RUNS]
        heads = _ROW.format(
            "",
            "valid",
            "right",
            "offered",
            "wrong",
            "attempts",
            "tokens in",
            "tokens out",
            "seconds",
            "no model",
        )
        self.stdout.write("\n".join(["", heads, *rows, ""]))
        self.stdout.write(
            "Valid counts calls. Offered cases are right after one press, and wrong ones did harm."
        )
        self.stdout.write("Attempts, tokens and seconds are means for one case.")
        self.stdout.write("No model is what the built-in readers get right. A model should beat it.")

    def _run(self, kind: str, limit: int | None, shows_answers: bool) -> str:
        last = ModelCall.objects.aggregate(last=Max("pk"))["last"] or 0
        calls, marks, own_marks = ModelCall.objects.filter(pk__gt=last, household=None), [], []
        for case in cases(kind)[:limit]:
            for asked, mark, answer, mark_without in RUNS[kind](case):
                if calls.filter(outcome__in=_SERVER_IS_DOWN).exists():
                    raise CommandError(f"{answer.strip()} For help, run: weekplate check-model")
                marks.append(mark)
                own_marks.append(mark_without)
                self.stdout.write(f"{mark:8} {asked}")
                if shows_answers:
                    self.stdout.write(f"         {' '.join(answer.split())[:1500]}")
                self.stdout.flush()
        total = calls.aggregate(
            calls=Count("pk"),
            valid=Count("pk", filter=Q(outcome=ModelCall.OK)),
            sent=Sum("prompt_tokens"),
            received=Sum("completion_tokens"),
            ms=Sum("milliseconds", default=0),
        )
        return _ROW.format(
            kind,
            f"{total['valid']}/{total['calls']}",
            f"{marks.count('right')}/{len(marks)}",
            marks.count("offered"),
            marks.count("wrong"),
            f"{total['calls'] / len(marks):.1f}",
            *(
                "unknown" if total[name] is None else round(total[name] / len(marks))
                for name in ("sent", "received")
            ),
            f"{total['ms'] / 1000 / len(marks):.1f}",
            "–" if None in own_marks else f"{own_marks.count('right')}/{len(marks)}",
        )
