"""The command that gives the odds of one attack."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.options import chosen_options, game_option, json_option, rules_option, troops_option
from board.cli.output import print_json, print_table, warn
from board.table.errors import BadInput
from rules import words
from rules.grammar import Subject

if TYPE_CHECKING:
    from board.engine.referee import Matchup, Referee
    from board.engine.setting_up import Recruits
    from rules.forecast import Forecast, LossOdds
    from rules.profiles import Profile


class NoRepeats(click.Command):
    """Refuses a flag that is given two values, of which click would keep only the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for flag in self.params:
            if (
                isinstance(flag, click.Option)
                and not (flag.multiple or flag.is_flag)
                and given.count(flag) > 1
            ):
                raise BadInput(f"{flag.opts[0]} is given twice.")
        return super().parse_args(ctx, args)


def _inches(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (inches := float(text.lower().removesuffix("in").rstrip('"″ '))) < math.inf:
            return inches
    raise BadInput(f'--range takes a number of inches, as in 12 or 7.5, not "{text}".')


@click.command(cls=NoRepeats)
@click.argument("attackers")
@click.argument("defenders")
@rules_option
@troops_option
@click.option(
    "--range", "inches", type=_inches, metavar="INCHES", help="A shot at this range, standing still."
)
@click.option(
    "--arc",
    type=click.Choice(["front", "flank", "rear"], case_sensitive=False),
    default="front",
    help="The side of the defenders that is attacked. Default: front.",
)
@click.option("--charge", is_flag=True, help="The attackers have just charged.")
@game_option
@json_option
def odds(
    attackers: str,
    defenders: str,
    rules: str | None,
    troops: Path | None,
    inches: float | None,
    arc: str,
    charge: bool,
    options: Sequence[str],
    as_json: bool,
) -> None:
    """Give the exact odds of one attack.

    For example: odds "14 crossbows, 7 files" "8 light infantry" --range 12
    """
    from board.engine.games import DEFAULT_RULES
    from board.engine.orders import Refusal
    from board.engine.referee import Matchup
    from board.files.names import find_rules
    from board.files.own_troops import read_own_troops
    from board.files.troop_sheets import citing_left_out
    from board.table.block import Arc

    referee = find_rules(rules or DEFAULT_RULES)
    input_warnings: list[str] = []
    own = read_own_troops(Path(), str(troops), referee, input_warnings) if troops else ()
    with citing_left_out(input_warnings):
        first, second = (_one_unit(text, referee, own) for text in (attackers, defenders))
    if own and not any(unit.troop.name.startswith(troop.name) for unit in (first, second) for troop in own):
        input_warnings.append(f"Neither unit is of a type in {troops}.")
    warn(input_warnings)
    matchup = Matchup(
        attackers=(first.troop, first.figures),
        defenders=(second.troop, second.figures),
        range=inches,
        arc=Arc.LEFT if arc == "flank" else Arc(arc),
        charge=charge,
        files=(first.files, second.files),
        names=(first.name, second.name),
        options=chosen_options(options, referee),
    )
    try:
        forecast = referee.odds(matchup)
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None
    warn(_idle_parts(referee, matchup, forecast))
    if as_json:
        answer = _loss_odds(forecast.loss_odds)
        if forecast.results:
            answer["results"] = dict(forecast.results)
        if forecast.singly:
            answer["parries"] = {
                variant.label: _loss_odds(variant.loss_odds) for variant in forecast.variants
            }
        print_json(answer)
    else:
        _print_forecast(forecast, {unit.name or unit.troop.unit_name: unit for unit in (first, second)})


def _one_unit(text: str, referee: "Referee", own: "Sequence[Profile]") -> "Recruits":
    from board.files.armies import parse_units
    from board.files.my_types import with_my_types

    input_warnings: list[str] = []
    units = parse_units(text, referee, with_my_types(referee, (*referee.conjured, *own)), input_warnings)
    warn(input_warnings)
    if len(units) != 1:
        raise BadInput(f'"{text[:80]}" is {len(units)} units. Give one for each side, as in "14 crossbows".')
    (unit,) = units
    if "#" in text and "#" not in (unit.name or ""):
        warn([f'"#{text.partition("#")[2][:80]}" is read as a comment.'])
    if (unit.files or 0) > unit.figures:
        warn([f"{unit.figures} {unit.troop.name} can't fill {unit.files} files, so they stand in one rank."])
    return unit


def _idle_parts(referee: "Referee", matchup: "Matchup", forecast: "Forecast") -> Iterator[str]:
    """A warning for each thing that was asked for, but without which the answer would be the same."""
    from board.engine.orders import Refusal

    for part, without in _parts(referee, matchup):
        with suppress(Refusal):
            if referee.odds(without) == forecast:
                yield f"{part} changes nothing in these odds."


def _parts(referee: "Referee", matchup: "Matchup") -> Iterator[tuple[str, "Matchup"]]:
    """Each departure from a plain attack as it was typed, and the matchup without it."""
    from board.table.block import Arc

    if matchup.charge:
        yield "--charge", matchup._replace(charge=False)
    if matchup.arc is not Arc.FRONT:
        yield f"--arc {'rear' if matchup.arc is Arc.REAR else 'flank'}", matchup._replace(arc=Arc.FRONT)
    for option in referee.options:
        usual = next(iter(option.choices))
        if (value := matchup.options.get(option.key, usual)) != usual:
            yield (
                f"--option {option.key}={value}",
                matchup._replace(options={**matchup.options, option.key: usual}),
            )
    shooters, targets = matchup.files
    if matchup.range is None and any(matchup.files):
        yield "The frontage", matchup._replace(files=(None, None))
    elif matchup.range is not None:
        if shooters:
            yield "The attackers' frontage", matchup._replace(files=(None, targets))
        if targets:
            yield "The defenders' frontage", matchup._replace(files=(shooters, None))
    name, other_name = matchup.names
    if name:
        yield f'The name "{name}"', matchup._replace(names=(None, other_name))
    if other_name:
        yield f'The name "{other_name}"', matchup._replace(names=(name, None))


def _loss_odds(loss_odds: "Sequence[LossOdds]") -> dict[str, object]:
    first, *others = (
        {"losses": unit_odds.losses, "expected_losses": unit_odds.expected, "broken": unit_odds.broken}
        for unit_odds in loss_odds
    )
    return {**first, **({"attackers": others[0]} if others else {})}


def _print_forecast(forecast: "Forecast", units: "dict[str, Recruits]") -> None:
    click.echo(forecast.title)
    lines = [*forecast.lines, *(forecast.deaths() if forecast.singly else ())]
    print_table(["", ""], [line[:2] for line in lines], numbers=(1,))
    if not forecast.singly:
        for unit_odds in forecast.loss_odds:
            unit = units.get(unit_odds.unit)
            if unit and unit.troop.alone:
                click.echo(f"\n{unit_odds.unit}: {words.percent(unit_odds.broken)} {unit_odds.fate}.")
                continue
            subject = unit.troop.subject(unit_odds.unit, unit.figures) if unit else Subject(unit_odds.unit)
            loses = subject.does(f"lose {unit_odds.expected:.2f} figures on average")
            click.echo(f"\n{loses}; {words.percent(unit_odds.broken)} {unit_odds.fate}.")
            likely = [(lost, chance) for lost, chance in enumerate(unit_odds.losses) if chance >= 0.0005]
            rows = [(lost, f"{chance:.1%}", "#" * round(chance * 50)) for lost, chance in likely]
            print_table(["Lost", "Chance", ""], rows, numbers=(0, 1))
    if forecast.results:
        click.echo()
        rows_of_results = [(result, words.percent(chance)) for result, chance in forecast.results]
        print_table(["Result", "Chance"], rows_of_results, numbers=(1,))
