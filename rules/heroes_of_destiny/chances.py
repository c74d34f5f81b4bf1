"""Exact odds for the pool and for recovery. `pool.py` rolls what this counts."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache

from rules.core.odds import Spread, reaches
from rules.heroes_of_destiny.pool import DESTINY, HOPE, Dice, Effort

# How many faces of a die are a 1 to 3, a 4, a 5 to 9, and a 10.
FACES = {HOPE: (3, 1, 2, 0), DESTINY: (3, 1, 5, 1)}
Tally = tuple[int, ...]


@cache
def _tallies(sides: int, number: int) -> Counter[Tally]:
    """In how many ways so many dice can fall, by the count of each kind of face."""
    if not number:
        return Counter({(0, 0, 0, 0): 1})
    ways: Counter[Tally] = Counter()
    for tally, count in _tallies(sides, number - 1).items():
        for kind, faces in enumerate(FACES[sides]):
            if faces:
                ways[tuple(n + (i == kind) for i, n in enumerate(tally))] += count * faces
    return ways


def _before_rerolls(effort: Effort) -> Counter[Tally]:
    """Ways to reach: Hope and Destiny dice to re-roll; their 4s left standing; successes; those an Ideal can double."""
    ways: Counter[Tally] = Counter()
    for (low, fours, high, _), hope_ways in _tallies(HOPE, effort.dice.hope).items():
        for (d_low, d_fours, d_high, tens), destiny_ways in _tallies(DESTINY, effort.dice.destiny).items():
            saved = min(fours, effort.training)
            d_saved = min(d_fours, effort.training - saved)
            d_again = min(effort.talent, d_low + d_fours - d_saved)
            again = min(effort.talent - d_again, low + fours - saved)
            standing = (fours - max(0, again - low), d_fours - max(0, d_again - d_low))
            worthy = tens if effort.only_tens_double else d_high + tens
            capped = (min(n, effort.training) for n in standing)
            ways[again, d_again, *capped, high + d_high + tens, min(worthy, effort.ideal)] += hope_ways * destiny_ways
    return ways


@lru_cache(maxsize=2048)
def spread(effort: Effort) -> Spread:
    """The chance of each number of successes."""
    chances: dict[int, Fraction] = {}
    for (again, d_again, fours, d_fours, won, worthy), first_ways in _before_rerolls(effort).items():
        totals: Counter[int] = Counter()
        for (_, new_fours, high, _), hope_ways in _tallies(HOPE, again).items():
            for (_, new_d_fours, d_high, tens), destiny_ways in _tallies(DESTINY, d_again).items():
                d_trained = min(effort.training, d_fours + new_d_fours)
                trained = min(effort.training - d_trained, fours + new_fours)
                doubled = worthy + tens + (0 if effort.only_tens_double else d_high + d_trained)
                total = won + high + d_high + tens + trained + d_trained + min(effort.ideal, doubled)
                totals[total] += hope_ways * destiny_ways
        all_ways = HOPE ** (effort.dice.hope + again) * DESTINY ** (effort.dice.destiny + d_again)
        for total, ways in totals.items():
            chances[total] = chances.get(total, Fraction(0)) + Fraction(first_ways * ways, all_ways)
    return chances


def at_least(effort: Effort, target: int) -> Fraction:
    return reaches(spread(effort), target).win


def average(effort: Effort) -> float:
    return float(sum(total * chance for total, chance in spread(effort).items()))


def recovery_effort(out: Dice, dream: int) -> Effort:
    """A Dream does for recovery what a training does for a check."""
    return Effort(out, training=dream)
