"""What an odds card shows: how the dice are made up, and what they are likely to cost."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules import words
from rules.pools import Line


class LossOdds(NamedTuple):
    """What one unit stands to lose."""

    unit: str
    losses: tuple[float, ...]
    """The chance of losing no figures, one figure, and so on."""
    broken: float
    """The chance of the fate that `fate` names."""
    fate: str
    marked: float = 0.0
    """The part of a figure by which its marked hits are expected to grow."""

    @property
    def expected(self) -> float:
        return sum(lost * chance for lost, chance in enumerate(self.losses))


class Variant(NamedTuple):
    """The odds if someone makes another choice."""

    label: str
    loss_odds: tuple[LossOdds, ...]
    note: str = ""


class Forecast(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    loss_odds: tuple[LossOdds, ...]
    """The target's first."""
    results: tuple[tuple[str, float], ...] = ()
    """What else may come of it, with the chance of each, the likeliest first."""
    brief: tuple[Line, ...] = ()
    """To show in place of the lines, where there is no room for them."""
    singly: bool = False
    """Each of the loss odds is one man's, and so a chance rather than a chart."""
    variants: tuple[Variant, ...] = ()

    def deaths(self) -> list[Line]:
        """The loss odds of single men as lines, with those of each variant under its label."""
        lines = []
        for label, loss_odds, note in (
            Variant("With no parry" if self.variants else "", self.loss_odds),
            *self.variants,
        ):
            if label:
                lines.append(Line(label, total=True))
            dying = (
                Line(f"{unit_odds.unit} dies", words.percent(unit_odds.broken)) for unit_odds in loss_odds
            )
            lines += [line._replace(total=not (label or row)) for row, line in enumerate(dying)]
            if note:
                lines.append(Line(note))
        return lines


def summed_loss_odds(unit: str, outcomes: Iterable[tuple[tuple[int, bool], float]], fate: str) -> LossOdds:
    """Sums up outcomes of the form ((figures lost, whether the unit broke), chance)."""
    losses: list[float] = []
    broken = 0.0
    for (lost, broke), chance in outcomes:
        losses += [0.0] * (lost + 1 - len(losses))
        losses[lost] += chance
        broken += chance * broke
    return LossOdds(unit, tuple(losses), broken, fate)


def worst_hit(loss_odds: Iterable[LossOdds], most: int = 3) -> tuple[LossOdds, ...]:
    """The few units that a forecast has room for, where an attack may strike many."""
    return tuple(sorted(loss_odds, key=lambda unit_odds: -unit_odds.expected)[:most])


def blended(cases: Sequence[tuple[float, Forecast]]) -> Forecast:
    """One card for an attack that depends on earlier dice, from the chance and the card of each case.

    In whatever cases are left out there is no attack. The dice shown are those of the likeliest case.
    """
    _, likeliest = max(cases, key=lambda case: case[0])
    happens = sum(chance for chance, _ in cases)
    preface = []
    if happens < 1 - 1e-9:
        preface.append(Line("Chance of getting this far", words.percent(happens), total=True))
    varied = []
    if any(forecast.lines != likeliest.lines for _, forecast in cases):
        varied.append(Line("The dice, in the likeliest case:"))
    results: dict[str, float] = defaultdict(float)
    for chance, forecast in cases:
        for result, share in forecast.results:
            results[result] += chance * share
    variants = []
    for variant in likeliest.variants:
        chosen = [(chance, _loss_odds_if(forecast, variant.label)) for chance, forecast in cases]
        variants.append(variant._replace(loss_odds=_blended_loss_odds(chosen)))
    return likeliest._replace(
        lines=(*preface, *varied, *likeliest.lines),
        loss_odds=_blended_loss_odds([(chance, forecast.loss_odds) for chance, forecast in cases]),
        results=tuple(sorted(results.items(), key=lambda result: -result[1])),
        brief=(*preface, *likeliest.brief),
        variants=tuple(variants),
    )


def _loss_odds_if(forecast: Forecast, label: str) -> tuple[LossOdds, ...]:
    return next(
        (variant.loss_odds for variant in forecast.variants if variant.label == label), forecast.loss_odds
    )


def _blended_loss_odds(cases: Sequence[tuple[float, tuple[LossOdds, ...]]]) -> tuple[LossOdds, ...]:
    """Enemies may share a name, so a unit is known by its name and how many of that name come before it."""
    by_unit: dict[tuple[str, int], list[tuple[float, LossOdds]]] = defaultdict(list)
    for chance, loss_odds in sorted(cases, key=lambda case: -case[0]):
        seen = Counter[str]()
        for unit_odds in loss_odds:
            by_unit[unit_odds.unit, seen[unit_odds.unit]].append((chance, unit_odds))
            seen[unit_odds.unit] += 1
    blends = []
    for own in by_unit.values():
        losses = [0.0] * max(len(unit_odds.losses) for _, unit_odds in own)
        losses[0] = max(0.0, 1 - sum(chance for chance, _ in own))
        for chance, unit_odds in own:
            for lost, share in enumerate(unit_odds.losses):
                losses[lost] += chance * share
        broken = sum(chance * unit_odds.broken for chance, unit_odds in own)
        marked = sum(chance * unit_odds.marked for chance, unit_odds in own)
        blends.append(own[0][1]._replace(losses=tuple(losses), broken=broken, marked=marked))
    return tuple(blends)
