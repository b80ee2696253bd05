"""Asking what unknown ingredient lines are. The prompt holds the lines and nothing else."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from planner.llm.prompt import Cut, Prompt, instructions
from planner.llm.replies import Shape, brief

_LONGEST_LINE = 200


class LineFoods(Shape):
    number: int
    foods: list[Annotated[str, brief(60)]] = Field(max_length=10)


class FoodsReply(Shape):
    lines: list[LineFoods] = Field(max_length=50)


def foods_prompt(texts: Sequence[str]) -> Prompt:
    lines = [{"number": number, "text": text[:_LONGEST_LINE]} for number, text in enumerate(texts, 1)]
    return Prompt(instructions("foods"), {"lines": lines}, (Cut("lines", keep=1),))


def names_for(number: int, reply: FoodsReply) -> list[str]:
    return [name[:_LONGEST_LINE] for each in reply.lines if each.number == number for name in each.foods]
