"""The commands that list, fight and read out battles with no window."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.campaign import losses_as_json, print_losses, print_survivors
from board.cli.options import (
    FILE,
    any_seed,
    check_outputs,
    force_option,
    game_option,
    json_option,
    seed_option,
    with_options,
)
from board.cli.output import explain_first_wait, print_event, print_json, print_table, warn

if TYPE_CHECKING:
    from board.review.record import BattleRecord, TurnRange


@click.command()
@json_option
def scenarios(as_json: bool) -> None:
    """List the ready battles, and your own scenarios."""
    from board.files.locations import SCENARIOS
    from board.files.scenario_shelf import own_scenarios
    from board.files.scenarios import read_scenario

    faults: list[str] = []
    own = own_scenarios(faults)
    warn(faults)
    found = {SCENARIOS.name_of(path): (read_scenario(path), False) for path in SCENARIOS.bundled().values()}
    found |= {SCENARIOS.name_of(path): (scenario, True) for path, scenario in own.items()}
    if as_json:
        print_json(
            [
                {"name": name, "rules": scenario.referee.name, "title": scenario.title, "own": is_own}
                for name, (scenario, is_own) in found.items()
            ]
        )
    else:
        print_table(
            ["Name", "Rules", "About"],
            [
                (
                    name,
                    scenario.referee.name,
                    f"Your own. {scenario.about or scenario.title}" if is_own else scenario.about,
                )
                for name, (scenario, is_own) in found.items()
            ],
        )


@click.command()
@click.argument("scenario")
@seed_option("the dice")
@click.option("--red", metavar="BOT", help="The bot that plays Red.")
@click.option("--blue", metavar="BOT", help="The bot that plays Blue.")
@game_option
@click.option("--save", type=FILE, metavar="FILE", help="Write the battle here.")
@force_option
@json_option
def battle(
    scenario: str,
    seed: int | None,
    red: str | None,
    blue: str | None,
    options: tuple[str, ...],
    save: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Have bots fight a scenario, with no window."""
    from board.bot import BOTS, DEFAULT_BOT, find_player
    from board.bot.player import fight
    from board.engine.battle import Battle
    from board.files.locations import SCENARIOS
    from board.files.saves import Game, write_save
    from board.files.scenarios import read_scenario
    from board.review.record import BattleRecord
    from board.table.sides import Side

    players = {Side.RED: find_player(red or DEFAULT_BOT), Side.BLUE: find_player(blue or DEFAULT_BOT)}
    written = with_options(read_scenario(SCENARIOS.find(scenario)), options)
    check_outputs(save, force=force)
    warn(written.warnings)
    explain_first_wait()
    fought = Battle(written.opening(any_seed(seed)))
    for _ in fight(fought, {side: BOTS[name]() for side, name in players.items()}):
        pass
    if save:
        write_save(save, Game(fought, players))
    _report(BattleRecord(fought), as_json)


@click.command()
@click.argument("save", type=FILE)
@click.option("--html", type=FILE, metavar="FILE", help="Write an illustrated report, as one page.")
@click.option("--gif", type=FILE, metavar="FILE", help="Write the battle as an animated GIF.")
@click.option(
    "--turns",
    metavar="FIRST-LAST",
    help="Only these turns, as in 3-5: --html is then a page to step through, and --gif holds each result.",
)
@click.option("--reasons", is_flag=True, help="In the printed log, say why the bots gave their orders.")
@click.option(
    "--survivors",
    type=click.Choice(["red", "blue"], case_sensitive=False),
    help="Print only this side's survivors, as an army list for the next battle.",
)
@click.option("--without-fled", is_flag=True, help="With --survivors, leave out those who fled.")
@click.option("--watch", is_flag=True, help="Open the window on its timeline.")
@click.option(
    "--as",
    "viewer",
    type=click.Choice(["onlooker", "red", "blue", "referee"], case_sensitive=False),
    help="Whose secrets to show. The default is nobody's, until the battle is over.",
)
@force_option
@json_option
def replay(
    save: Path,
    html: Path | None,
    gif: Path | None,
    turns: str | None,
    reasons: bool,
    survivors: str | None,
    without_fled: bool,
    watch: bool,
    viewer: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Print a save's log or survivors, export it, or watch it."""
    from board.files.saves import read_save
    from board.review.record import BattleRecord, Viewer

    if without_fled and not survivors:
        raise click.UsageError("--without-fled goes with --survivors.")
    if survivors and (html or gif or turns or reasons or watch):
        raise click.UsageError("--survivors goes only with --without-fled, --as and --json.")
    game = read_save(save)
    check_outputs(html, gif, force=force)
    record = BattleRecord(game.battle, Viewer(viewer) if viewer else None)
    if survivors:
        print_survivors(record, survivors, not without_fled, as_json)
        return
    chosen = None if turns is None else _turns_of(record, turns)
    if chosen and (watch or as_json) and not (html or gif):
        raise click.UsageError("--turns goes with --html, --gif or the printed log.")
    if reasons and (html or gif or as_json):
        raise click.UsageError("--reasons goes with the printed log.")
    if html or gif:
        _export(record, chosen, html, gif)
    if watch:
        from board.view import routes
        from board.view.launch import launch

        launch(routes.ToReplay(game, record.viewer), {}, None)
    elif not (html or gif or as_json):
        _print_log(record, chosen, reasons)
    _report(record, as_json)


def _print_log(record: "BattleRecord", turns: "TurnRange | None", with_reasons: bool) -> None:
    for order in range(len(record.history)):
        reasons = record.reasons_for(order) if with_reasons else []
        for moment in record.moments_of(order):
            if not turns or turns.first <= moment.after.clock.turn <= turns.last:
                for side, text in reasons:
                    click.echo(f"{side.label}'s reason: {text}")
                print_event(moment.event)
            reasons = []
    click.echo()


def _turns_of(record: "BattleRecord", text: str) -> "TurnRange":
    from board.review.record import TurnRange

    found = re.fullmatch(r" *([0-9]{1,6}) *(?:([-–]) *([0-9]{1,6})? *)?", text)
    if not found:
        raise click.BadParameter("give one turn or a range, as in 3, 3-5 or 3-", param_hint="--turns")
    first = int(found[1])
    last = int(found[3]) if found[3] else max(first, record.last_turn) if found[2] else first
    if first > last:
        raise click.BadParameter(f"put the earlier turn first: {last}-{first}", param_hint="--turns")
    if first < 1 or last > record.last_turn:
        played = f"has only {TurnRange(1, record.last_turn)}" if record.last_turn else "is still being set up"
        raise click.BadParameter(f"this battle {played}", param_hint="--turns")
    return TurnRange(first, last)


def _export(record: "BattleRecord", turns: "TurnRange | None", html: Path | None, gif: Path | None) -> None:
    from board.view.report.export_dialog import GIF, REPORT, SLIDES_GIF, SLIDES_PAGE, write_export

    if turns:
        write_export(html, (record, turns), SLIDES_PAGE)
        write_export(gif, (record, turns), SLIDES_GIF)
    else:
        write_export(html, record, REPORT)
        write_export(gif, record, GIF)


def _report(record: "BattleRecord", as_json: bool) -> None:
    """Prints what became of each unit, and then the result."""
    from board.review.unit_results import unit_results
    from board.table.sides import Side

    state = record.battle.state
    result, turns = state.result, state.clock.turn
    rows = [(side, row) for side in Side for row in unit_results(record, side)]
    if as_json:
        winner, ended_by = (result.winner or "draw", result.ended_by) if result else (None, None)
        fields = "name", "figures", "killed", "fled", "standing"
        units = [{"side": side} | {field: getattr(row, field) for field in fields} for side, row in rows]
        outcome = {"winner": winner, "turns": turns, "ended_by": ended_by, "seed": state.seed, "units": units}
        print_json(outcome | losses_as_json(record))
        return
    print_table(
        ["Side", "Unit", "Figures", "Killed", "Fled", "Standing", ""],
        [
            (side.label, row.name, row.figures, row.killed, row.fled, row.standing, row.remark)
            for side, row in rows
        ],
        numbers=range(2, 6),
    )
    print_losses(record)
    title = f"\n{state.setup.title} (seed {state.seed})"
    if result:
        click.echo(f"{title}. {result.headline} in turn {turns}. {result.reason}")
    else:
        click.echo(f"{title} is unfinished, in turn {turns}.")
