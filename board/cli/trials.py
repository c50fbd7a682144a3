"""The commands that have armies fought many times over, and that make up an army."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from board.cli.options import (
    COUNT,
    FILE,
    WholeNumber,
    any_seed,
    check_outputs,
    chosen_options,
    csv_option,
    force_option,
    game_option,
    jobs_option,
    json_option,
    output_format,
    rules_option,
    seed_option,
    with_options,
)
from board.cli.output import print_json, print_table, warn
from board.limits import MOST_SPENT
from board.table.errors import BadInput
from rules import words

if TYPE_CHECKING:
    from board.files.armies import Army
    from board.lab.trials.trial import Trial

GAMES = 200
MOST_IN_FIELD = 200


@click.command()
@click.argument("armies", metavar="[ARMY ARMY...]", nargs=-1)
@click.option("--scenario", metavar="SCENARIO", help="In place of armies: fight this, and give Red's share.")
@click.option("--versus", metavar="ARMY", help="Another version of the first army, to fight the same games.")
@click.option(
    "--field", type=WholeNumber(1, MOST_IN_FIELD), metavar="N", help="Add N random lists as opponents."
)
@click.option(
    "--games", type=COUNT, metavar="N", help="Against each opponent. Default: 200, or 20 with --field."
)
@seed_option("every game")
@rules_option
@click.option("--map", "table", metavar="MAP", help="The default is a table rolled for each game.")
@game_option
@click.option("--deployment", metavar="SAVE|SCENARIO", help="Set the first army up as it stands in this.")
@jobs_option
@click.option("--bot", metavar="BOT", help="The bot that leads the first army, or Red.")
@click.option("--stance", metavar="hold|advance|rush", help="For the captain of the first army, or Red.")
@click.option("--against-bot", metavar="BOT", help="The bot that leads the others, or Blue.")
@click.option(
    "--second-opinion",
    metavar="BOT|off",
    help="Leads both sides while a quarter of the games are fought again. Default: reckless.",
)
@click.option("--games-csv", type=FILE, metavar="FILE", help="Write a row here as each game ends.")
@click.option("--no-keep", is_flag=True, help="Leave it out of the past trials.")
@click.option("--game", type=COUNT, metavar="N", help="Watch this one game in the window.")
@click.option("--save", type=FILE, metavar="FILE", help="With --game: write it here instead.")
@click.option("--improve", is_flag=True, help="Look for swaps that make the first army win more.")
@click.option("--budget", type=COUNT, metavar="POINTS", help="With --improve. The default is the list's own.")
@click.option(
    "--lock",
    multiple=True,
    metavar="UNIT",
    help="With --improve: leave a unit alone. Give its name, type or number. May be repeated.",
)
@click.option(
    "--retest",
    type=WholeNumber(1, 10),
    metavar="N",
    help="With --improve: double a doubtful swap's games, up to N times.",
)
@force_option
@csv_option
@json_option
def trial(**given: Any) -> None:
    """Fight an army against others, or a scenario, many times.

    Ctrl+C stops early, and reports the games fought so far.
    """
    _check_flags(given)
    from board.cli import improve_reports, trial_reports
    from board.lab.trials.field import FIELD_GAMES

    form = output_format(given["as_csv"], given["as_json"])
    asked = _read_scenario_trial(given) if given["scenario"] else _read_trial(given)
    check_outputs(given["games_csv"], given["save"], force=given["force"])
    games = (given["games"] or (FIELD_GAMES if given["field"] else GAMES)) * len(asked.opponents)
    if given["game"]:
        _show_game(asked, given["game"], given["save"])
    elif given["improve"]:
        locked = {place for name in given["lock"] for place in _places_named(name, asked.army)}
        improve_reports.search(
            asked, given["budget"], games, locked, given["retest"] or 0, given["jobs"], form
        )
    else:
        keep = not (given["no_keep"] or asked.scenario)
        trial_reports.run(asked, games, given["jobs"], given["games_csv"], keep, form)


def _check_flags(given: dict[str, Any]) -> None:
    """Refuses those that do not go together."""

    def any_of(*keys: str) -> bool:
        return any(given[key] for key in keys)

    scenario, game, improve = given["scenario"], given["game"], given["improve"]
    for clash, message in (
        (
            not scenario and len(given["armies"]) < (1 if given["field"] else 2),
            "Missing argument: two armies, or one and a --field, or a --scenario.",
        ),
        (
            scenario and any_of("armies", "table", "rules", "improve", "versus", "field", "deployment"),
            "--scenario has its own armies, map and rules. "
            "It takes no others, and no --improve, --versus, --field or --deployment.",
        ),
        (given["save"] and not game, "--save writes one game. Say which with --game."),
        (game and given["seed"] is None, "--game needs the --seed of its trial."),
        (
            game and any_of("improve", "games_csv", "as_csv", "as_json"),
            "--game goes with --save, and no other output.",
        ),
        (
            game and given["versus"],
            "--game shows one list's game. Leave out --versus, and name that list first.",
        ),
        *((given[key] and not improve, f"--{key} is for --improve.") for key in ("budget", "lock", "retest")),
        *(
            (improve and given[key], f"--{key.replace('_', '-')} is for a plain trial, not --improve.")
            for key in ("games_csv", "versus", "second_opinion")
        ),
    ):
        if clash:
            raise BadInput(message)


def _with_bots(asked: "Trial", given: dict[str, Any]) -> "Trial":
    from board.bot import DEFAULT_BOT, find_player, with_stance
    from board.bot.scripts import Stance
    from board.lab.trials.trial import other_style

    bot, against_bot = (find_player(given[key] or DEFAULT_BOT) for key in ("bot", "against_bot"))
    if stance := (given["stance"] or "").lower():
        if stance not in list(Stance):
            raise BadInput(f'--stance can be {words.listed(list(Stance), "or")}, not "{stance[:60]}".')
        if bot != "captain":
            raise BadInput(f"--stance is for the captain, and --bot is {bot}.")
        bot = with_stance(Stance(stance))
    second = given["second_opinion"] or other_style(bot, against_bot)
    second = "" if second.lower() == "off" else find_player(second)
    if second == bot == against_bot:
        raise BadInput(f"--second-opinion needs another bot: {bot} already leads both sides.")
    return asked._replace(bot=bot, against_bot=against_bot, second_opinion=second)


def _read_scenario_trial(given: dict[str, Any]) -> "Trial":
    from board.files.locations import SCENARIOS
    from board.files.scenarios import read_scenario
    from board.lab.trials.trial import scenario_trial

    scenario = with_options(read_scenario(SCENARIOS.find(given["scenario"])), given["options"])
    asked = _with_bots(scenario_trial(scenario, any_seed(given["seed"])), given)
    asked.check()
    warn(scenario.warnings)
    return asked


def _read_trial(given: dict[str, Any]) -> "Trial":
    from board.files.armies import read_army
    from board.files.locations import ARMIES, SCENARIOS
    from board.files.names import find_rules
    from board.files.scenarios import find_map
    from board.lab.trials.deployment import read_deployment
    from board.lab.trials.field import random_field
    from board.lab.trials.trial import Trial

    name, *names = given["armies"]
    army = read_army(ARMIES.find(name), find_rules(given["rules"]) if given["rules"] else None)
    named = [read_army(ARMIES.find(other), army.referee) for other in names]
    versus = read_army(ARMIES.find(given["versus"]), army.referee) if given["versus"] else None
    reading = find_map(given["table"]) if given["table"] else None
    warnings = [
        warning for source in (army, versus, *named, reading) if source for warning in source.warnings
    ]
    seed, deployment = any_seed(given["seed"]), None
    if given["deployment"]:
        deployment = read_deployment(SCENARIOS.find(given["deployment"]), army, warnings)
    against, *others = named + list(random_field(army, given["field"] or 0, seed))
    asked = Trial(
        army,
        against,
        seed,
        terrain=reading.terrain if reading else None,
        options=chosen_options(given["options"], army.referee),
        others=tuple(others),
        deployment=deployment,
        versus=versus,
    )
    asked = _with_bots(asked, given)
    asked.check()
    warn(dict.fromkeys(warnings))
    return asked


def _places_named(name: str, army: "Army") -> list[int]:
    """Of the units that a value of --lock names: by number in the list, or else by name or type."""
    from board.armies.roster import unit_name
    from board.files.names import key_of

    places = [
        place
        for place, unit in enumerate(army.units)
        if name.strip() == f"{place + 1}"
        or key_of(name)
        in map(key_of, filter(None, (unit.name, unit.troop.name, unit.troop.unit_name, unit_name(unit))))
    ]
    if not places:
        known = ", ".join(
            f"{number} for {unit_name(unit)}" for number, unit in enumerate(army.units, start=1)
        )
        raise BadInput(f'--lock: {army.name} has no unit "{name[:60]}". Give {known}.')
    return places


def _show_game(asked: "Trial", number: int, save: Path | None) -> None:
    from board.files.saves import write_save
    from board.lab.trials.trial import game_of

    game = game_of(asked, number)
    if save:
        write_save(save, game)
        click.echo(f"Game {number} is in {save}.")
        return
    from board.view import routes
    from board.view.launch import launch

    launch(routes.ToReplay(game, running=True), {}, None)


@click.command("past-trials")
@click.argument("name", metavar="[NUMBER|NAME|FILE]", required=False)
@click.option("--watch", is_flag=True, help="Open it in the window, where its games can be watched.")
@csv_option
@json_option
def show_past_trials(name: str | None, watch: bool, as_csv: bool, as_json: bool) -> None:
    """List the past trials, or give the report of one again."""
    from board.cli import trial_reports
    from board.lab.trials.past_trials import find_past_trial, read_past_trial

    form = output_format(as_csv, as_json)
    if name is None:
        if watch or as_csv:
            raise BadInput(
                f"--{'watch' if watch else 'csv'} is for one past trial. Give its number or its name."
            )
        _list_past_trials(as_json)
        return
    if watch and form != "text":
        raise BadInput("--watch goes with no other output.")
    record = read_past_trial(path := find_past_trial(name))
    if watch:
        from board.view import routes
        from board.view.launch import launch

        launch(routes.ToTrials(record.trial.army.referee.name, past=path), {}, None)
    else:
        trial_reports.print_report(record, form)


def _list_past_trials(as_json: bool) -> None:
    from board.lab.trials.past_trials import past_trials

    faults: list[str] = []
    found = past_trials(faults)
    warn(faults)
    if as_json:
        print_json(
            [
                {
                    "name": path.stem,
                    "rules": rules,
                    "began": began.isoformat(),
                    "title": title,
                    "result": result,
                }
                for path, rules, began, title, result in found
            ]
        )
    elif found:
        rows = [(number, past.date, past.title, past.result) for number, past in enumerate(found, start=1)]
        print_table(["", "Began", "Trial", "Win rate"], rows, numbers=[0])
    else:
        click.echo("No trial has been kept yet.")


@click.command("random-army")
@rules_option
@click.option(
    "--budget", type=WholeNumber(1, MOST_SPENT), metavar="POINTS", help="The default suits the rules."
)
@seed_option("the army")
def print_random_army(rules: str | None, budget: int | None, seed: int | None) -> None:
    """Print a random army list that fills a budget."""
    from board.armies.random_army import random_army, usual_budget
    from board.engine.games import DEFAULT_RULES
    from board.files.army_text import army_text
    from board.files.names import find_rules

    referee = find_rules(rules or DEFAULT_RULES)
    army = random_army(referee, budget or usual_budget(referee), any_seed(seed))
    click.echo(army_text(army), nl=False)
