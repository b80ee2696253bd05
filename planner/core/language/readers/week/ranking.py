"""Which offers become buttons. `planner/data/words/week_offers.toml` says what speaks for each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from planner.core.language.kinds import Kind
from planner.core.language.lexer import load_table
from planner.core.language.readers.week import rules
from planner.core.language.readers.week.frame import Frame, NoDayError, Offer, Part, Scene, UnsureError
from planner.core.language.readers.week.offers import Topic, offers_for
from planner.core.language.readers.week.slot_references import Group, Where, where_in
from planner.core.language.readers.week.whole_week import made_to_last
from planner.core.language.reading import MOST_CHOICES, Choice, first_choices
from planner.core.week import requests
from planner.core.week.dish_filter import is_plain
from planner.core.week.requests import WeekRequest
from planner.core.week.sentences import choice_for

# On the scale of the table, where an offer that merely fits has up to 4 and a strong cue adds 4.
_OF_A_RULE = 9.0
_ONLY_A_REASON = 4.6
_FAR_FETCHED = 2.7
_KEPT = 3 * MOST_CHOICES
_DISHES = ("set_dish", "change_dish", "mark", "exchange", "batch", "shift")


class Guess(NamedTuple):
    score: float
    offer: Offer


class Weights(NamedTuple):
    base: float
    needs: str = ""
    strong: str = ""
    weak: str = ""
    against: str = ""

    def score(self, cues: set[str]) -> float | None:
        needs, strong, weak, against = (len(cues.intersection(names.split())) for names in self[1:])
        return None if self.needs and not needs else self.base + 4 * bool(strong) + weak - 2 * against


@cache
def weights() -> dict[str, Weights]:
    return {name: Weights(**entry) for name, entry in load_table("week_offers").items()}


def ranked(topic: Topic, has_company: bool) -> list[Guess]:
    """The likeliest first. One that `has_company` shares the buttons with what else the message asks."""
    scene = topic.frame.scene
    guesses = [guess for part in topic.parts for guess in (*_in_halves(part.frame), *_by_the_rules(part))]
    seen = Counter[str]()
    for name, offer in offers_for(topic):
        if (score := weights()[name].score(topic.cues)) is not None:
            # Each further offer of a kind counts for less, so that one kind does not fill the buttons.
            guesses.append(Guess(score - 1.5 * seen[name], offer))
            seen[name] += 1
    usable = requests.Happened | requests.Ask if scene.is_approved else WeekRequest
    best = _likeliest((g for g in guesses if g.offer and all(isinstance(r, usable) for r in g.offer)), scene)
    if topic.cues & {"always", "habit"} and not scene.is_approved:
        lasting = ((g.score, r) for g in best[:2] for r in made_to_last(topic.frame, list(g.offer)))
        best = _likeliest([*(Guess(score + 0.1, [request]) for score, request in lasting), *best], scene)
    least = 1 if has_company else 2 if any(guess.score >= _FAR_FETCHED for guess in best) else MOST_CHOICES
    return [guess for at, guess in enumerate(best) if at < least or guess.score >= _FAR_FETCHED]


def _in_halves(frame: Frame) -> Iterator[Guess]:
    """ "Guests on Saturday and Sunday we're out" looks like a list of days, and is two wishes."""
    spoken = frame.clause.spoken
    for at in [at for at, term in enumerate(spoken) if term.kind in (Kind.AND, Kind.COMMA)][:MOST_CHOICES]:
        halves = [replace(frame.clause, spoken=half) for half in (spoken[:at], spoken[at + 1 :])]
        with suppress(UnsureError):
            first, second = (rules.read(Frame(half, where_in(half.terms), frame.scene)) for half in halves)
            yield from [Guess(_OF_A_RULE + 1, first + second)] if first and second else ()


def _by_the_rules(part: Part) -> Iterator[Guess]:
    """What the rules make of a clause without the terms that they do not take. Each such term costs."""
    frame = replace(part.frame, scene=replace(part.frame.scene, mentioned=set(part.frame.scene.mentioned)))
    yield from (
        Guess(_OF_A_RULE - at / 2, offer) for at, offer in enumerate(part.error.offers if part.error else ())
    )
    either = frame.where.groups * frame.follows(Kind.OR, Kind.DAY)
    each_day = [(replace(frame, where=replace(frame.where, said=(group,))), -0.5) for group in either]
    for guess, cost in [*each_day, (frame, 0.0), *rules.narrowed(frame)]:
        try:
            offers: Sequence[Offer] = [[each for each in rules.read(guess) or () if each.kind != "ask"]]
        except NoDayError:
            offers, cost = list(_on_each_day(guess)), cost and cost + 6
        except UnsureError as doubt:
            offers, cost = doubt.offers, cost and cost + (1 if frame.where.names_days else 5)
        # Past events are seldom wishes.
        cost += 4 * (frame.has(Kind.PAST) and not frame.scene.is_approved)
        yield from (Guess(_OF_A_RULE - cost - at / 2, offer) for at, offer in enumerate(offers))


def _on_each_day(frame: Frame) -> Iterator[Offer]:
    days = [Where((Group((day,)),), marks=frozenset({Kind.DAY})) for day in frame.likely_days]
    is_general = (frame.where.meals or frame.wanted.fields) and not frame.has(Kind.GUESTS, Kind.RELATIVE)
    most = None if frame.scene.is_approved else MOST_CHOICES
    for where in [Where(marks=frozenset({Kind.WEEK}))] * bool(is_general) + days[:most]:
        with suppress(UnsureError):
            yield rules.read(replace(frame, where=frame.where.within(where))) or []


def repeats(guesses: Sequence[Guess], asked: Offer, scene: Scene) -> bool:
    """Whether the best guess is asked for already: "chicken to use up, so chicken on Monday"."""
    said = {_sentence([each], scene) for each in asked}
    best = [each for guess in guesses[:1] if guess.score > _ONLY_A_REASON for each in guess.offer]
    return bool(best) and all(_sentence([each], scene) in said for each in best)


def choices(read: Sequence[Offer], topics: Sequence[Sequence[Guess]], scene: Scene) -> tuple[Choice, ...]:
    """Each button is for the whole message: what was `read`, with one guess or none for each topic."""
    best = [Guess(0, offer) for offer in read]
    for guesses in topics:
        both = (
            _joined(earlier, guess, scene)
            for earlier in best
            for guess in (*guesses, Guess(_ONLY_A_REASON, []))
        )
        best = _likeliest(both, scene)
    near = [guess.offer for guess in best if guess.offer]
    # What was read can always be had alone.
    offered = [*near[: MOST_CHOICES - 1], *filter(None, read), *near]
    return first_choices(Choice.saying(_sentence(offer, scene)) for offer in offered)


def _likeliest(guesses: Iterable[Guess], scene: Scene) -> list[Guess]:
    best: dict[str, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: -guess.score):
        if len(best) < _KEPT:
            best.setdefault(_sentence(guess.offer, scene), guess)
    return list(best.values())


def _joined(earlier: Guess, later: Guess, scene: Scene) -> Guess:
    """The later holds where they clash. A question, or what is saved, must be a sentence of its own."""
    if (
        earlier.offer
        and later.offer
        and any(isinstance(r, requests.Lasting | requests.Ask) for r in (*earlier.offer, *later.offer))
    ):
        return Guess(earlier.score + later.score - 3, later.offer)
    kept = [old for old in earlier.offer if not any(_clash(old, new, scene) for new in later.offer)]
    return Guess(earlier.score + later.score, [*kept, *later.offer])


def _clash(old: WeekRequest, new: WeekRequest, scene: Scene) -> bool:
    if old == new or is_at_odds(old, new, scene) or is_at_odds(new, old, scene):
        return True
    if all(isinstance(each, requests.ChangeDish) and not is_plain(each.wish) for each in (old, new)):
        return False  # Two wishes for one meal add up.
    is_alike = {old.kind, new.kind} <= {*_DISHES} or old.kind == new.kind == "attend"
    whose = [[getattr(each, name, None) for name in ("member_id", "away")] for each in (old, new)]
    return is_alike and whose[0] == whose[1] and bool(scene.touched_by([old]) & scene.touched_by([new]))


def is_at_odds(first: WeekRequest, second: WeekRequest, scene: Scene) -> bool:
    """A meal that is given up or locked, and also moved or served, has been misread in one of the two."""
    people = second.away if isinstance(second, requests.Attend) else [getattr(second, "member_id", None)]
    is_off = isinstance(first, requests.Mark) and first.mark in ("empty", "eat_out")
    clashes = first.kind == "mark" and second.kind in ("exchange", *("set_dish", "attend") * is_off)
    clashes |= isinstance(first, requests.Attend) and not set(first.away).isdisjoint(people)
    ours, theirs = scene.touched_by([first]), scene.touched_by([second])
    # "We're off to a wedding, so no dinner" is about the whole day in one clause and one meal in the other.
    return (clashes and not ours.isdisjoint(theirs)) or (is_off and second.kind == "mark" and theirs < ours)


def _sentence(offer: Offer, scene: Scene) -> str:
    offer = [each for each in offer if not isinstance(each, requests.Lasting)] or offer[:1]
    return ". ".join(dict.fromkeys(choice_for(each, scene.context).critique for each in offer))
