"""A trial: one army against another, many times. Each game follows from the trial and its number alone."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from board.bot import BOTS, DEFAULT_BOT, find_player
from board.bot.player import Bot, fight
from board.engine.battle import Battle, HistoryEntry
from board.engine.events import SetClock
from board.engine.orders import EndPhase
from board.engine.state import State
from board.engine.visibility import view_of
from board.files.armies import Army
from board.files.saves import Game
from board.files.scenarios import TURN_LIMIT, Scenario
from board.lab.trials.conditions import WEATHER, ground_of, weather_of
from board.lab.trials.deploying_bot import DeployingBot
from board.lab.trials.deployment import Deployment, was_displaced
from board.lab.trials.ledger import DamageLedger, Loss, UnitScore
from board.lab.win_record import derived_seed
from board.lab.workers import Workers
from board.table.errors import BadInput
from board.table.sides import Side
from board.table.terrain import Terrain

PLAINEST_BOT = "reckless"
ROOMIER = (1.0, 1.5, 2.0, 3.0)
"""A rolled table is enlarged by these, in turn, for armies that do not fit on it."""


class Trial(NamedTuple):
    """The armies, bots, table and seed of a trial."""

    army: Army
    against: Army
    seed: int
    bot: str = DEFAULT_BOT
    against_bot: str = DEFAULT_BOT
    terrain: Terrain | None = None
    """A map, in place of a table rolled for each game."""
    options: Mapping[str, str] = {}
    """The weather is rolled for unless these say otherwise."""
    others: tuple[Army, ...] = ()
    """More opponents, which make it a gauntlet. They are met in turn."""
    scenario: Scenario | None = None
    """Fought just as it is written, with the army as Red. `scenario_trial` makes such a trial."""
    deployment: Deployment | None = None
    """The player's own, in place of the bot's."""
    second_opinion: str = ""
    """A bot that leads both sides while a quarter of the games are fought again."""
    versus: Army | None = None
    """Another version of the army, which fights the same games."""

    @property
    def versions(self) -> tuple["Trial", ...]:
        """A trial for the army, and one for any other version of it, under a name that tells it apart."""
        if self.versus is None:
            return (self,)
        name = (
            f"{self.versus.name} (other version)" if self.versus.name == self.army.name else self.versus.name
        )
        return self._replace(versus=None), self._replace(army=self.versus._replace(name=name), versus=None)

    def restyled(self) -> "Trial":
        """The trial as its second opinion fights it."""
        return self._replace(bot=self.second_opinion, against_bot=self.second_opinion, second_opinion="")

    def is_restyled(self, number: int) -> bool:
        """Whether the second opinion fights a game. It takes one in four, and each start in turn."""
        block, start = divmod((number - 1) // len(self.opponents), 4)
        return bool(self.second_opinion) and start == block % 4

    @property
    def opponents(self) -> tuple[Army, ...]:
        return self.against, *self.others

    def opponent(self, number: int) -> int:
        """The index of the opponent in a game. Games are numbered from 1."""
        return (number - 1) % len(self.opponents)

    def side(self, number: int) -> Side:
        """The side that the army takes."""
        if self.scenario:
            return Side.RED
        return Side.BLUE if (number - 1) // len(self.opponents) % 2 else Side.RED

    def goes_first(self, number: int) -> bool:
        """Whether the army moves first. Four games against one opponent cover each side and start."""
        return (number - 1) // len(self.opponents) % 4 in (0, 3)

    def check(self) -> None:
        """Raises BadInput unless each army has room on each side of the table."""
        for version in self.versions:
            for number in range(1, 2 * len(self.opponents) + 1):
                version.opening(number)

    def opening(self, number: int) -> State:
        if self.scenario:
            return self.scenario.opening(derived_seed(self.seed, number))
        referee, side = self.army.referee, self.side(number)
        rolled = {
            option.key: "on" for option in referee.options if option.key == WEATHER and "on" in option.choices
        }
        against = self.opponents[self.opponent(number)]
        armies = {each_side: self.army if each_side is side else against for each_side in Side}
        scenario = Scenario(
            f"Game {number}: {self.army.name} against {against.name}",
            referee,
            self.terrain or referee.table_size,
            armies,
            rolled | dict(self.options),
            TURN_LIMIT,
            first=side if self.goes_first(number) else side.other,
        )
        seed, (width, depth) = derived_seed(self.seed, number), referee.table_size
        tables = [self.terrain] if self.terrain else [(width * factor, depth * factor) for factor in ROOMIER]
        for table in tables[:-1]:
            try:
                return scenario._replace(table=table).opening(seed)
            except BadInput:
                continue
        return scenario._replace(table=tables[-1]).opening(seed)


def scenario_trial(scenario: Scenario, seed: int, red: str = DEFAULT_BOT, blue: str = DEFAULT_BOT) -> Trial:
    """A test of a scenario's balance. Its record is Red's. `red` and `blue` are bots."""
    return Trial(scenario.armies[Side.RED], scenario.armies[Side.BLUE], seed, red, blue, scenario=scenario)


def other_style(bot: str, against_bot: str) -> str:
    """The bot whose second opinion is asked, unless the player names one."""
    return DEFAULT_BOT if bot == against_bot == PLAINEST_BOT else PLAINEST_BOT


def _went_first(battle: Battle) -> Side | None:
    clocks = (
        change.clock for event in battle.events for change in event.changes if isinstance(change, SetClock)
    )
    return {clock.turn: clock.first for clock in clocks}.get(1)


class GameOutcome(NamedTuple):
    """What a trial keeps of one game."""

    number: int
    seed: int
    opponent: int
    side: Side
    first: bool
    score: float
    """For the army: 1, 0, or a half for a draw."""
    turns: int
    timed_out: bool
    ground: str
    weather: str
    standing: tuple[float, float]
    """The points left to the army, and to its enemy."""
    units: tuple[UnitScore, ...]
    enemies: tuple[UnitScore, ...]
    losses: tuple[Loss, ...] = ()
    enemy_losses: tuple[Loss, ...] = ()
    displaced: bool = False
    """Some unit could not stand where the player's deployment put it."""

    @property
    def brief(self) -> "GameOutcome":
        """Without what each unit did."""
        return self._replace(units=(), enemies=(), losses=(), enemy_losses=())

    def ended_as(self, end: State) -> bool:
        """Whether a battle ends as this game did. It need not, once the rules or the bots have changed."""
        standing = end.points(self.side), end.points(self.side.other)
        return (self.turns, self.standing) == (end.clock.turn, standing)

    @property
    def result(self) -> str:
        return {1.0: "win", 0.5: "draw", 0.0: "loss"}[self.score]


def game_of(trial: Trial, number: int) -> Game:
    """One game, fought to its end, with its whole history."""
    side, battle = trial.side(number), Battle(trial.opening(number))
    players = {each_side: trial.bot if each_side is side else trial.against_bot for each_side in Side}
    bots: dict[Side, Bot] = {each_side: BOTS[find_player(name)]() for each_side, name in players.items()}
    if trial.deployment:
        bots[side] = DeployingBot(bots[side], trial.deployment.fitted_to(trial.army))
    for _ in fight(battle, bots):
        pass
    return Game(battle, players)


def set_up_battle(trial: Trial) -> Battle:
    """A battle in which the army is Red and is setting up, standing as any deployment of its own has it.

    Unless the trial has a map, the table is bare.
    """
    table = trial.opening(1).setup.terrain
    bare = trial._replace(terrain=trial.terrain or Terrain("Open ground", table.width, table.height, ()))
    opening = bare.opening(1)
    battle = Battle(replace(opening, setup=replace(opening.setup, title="Your set-up")))
    while battle.referee.acting(battle.state) is not Side.RED:
        battle.give(EndPhase(), human=False)
    if trial.deployment:
        bot = DeployingBot(BOTS[PLAINEST_BOT](), trial.deployment.fitted_to(trial.army))
        while (order := bot.decide(view_of(battle.state, Side.RED)).order) != EndPhase():
            battle.give(order, human=False)
    return battle


def _record_of(trial: Trial, number: int) -> tuple[State, list[HistoryEntry], Mapping[Side, str]]:
    battle, players = game_of(trial, number)
    return battle.opening, battle.history, players


def refight(trial: Trial, number: int, workers: Workers) -> Iterator[Game]:
    """Yields the result of `game_of` from a worker process, for a `BackgroundJob`."""
    for opening, history, players in workers.map(partial(_record_of, trial), [number]):
        yield Game(Battle(opening, history), players)


def outcome_of(trial: Trial, number: int) -> GameOutcome:
    battle, side = game_of(trial, number).battle, trial.side(number)
    state, ledger = battle.state, DamageLedger(battle.opening, battle.events)
    assert state.result and state.seed is not None, "the game was fought to its end"
    return GameOutcome(
        number,
        state.seed,
        trial.opponent(number),
        side,
        _went_first(battle) is side if trial.scenario else trial.goes_first(number),
        0.5 if state.result.winner is None else float(state.result.winner is side),
        state.clock.turn,
        state.result.ended_by == "turn-limit",
        ground_of(battle.opening),
        weather_of(battle.events),
        (state.points(side), state.points(side.other)),
        ledger.unit_scores(side, len(trial.army.units)),
        ledger.unit_scores(side.other, len(trial.opponents[trial.opponent(number)].units)),
        ledger.losses(side),
        ledger.losses(side.other),
        trial.deployment is not None and was_displaced(trial.deployment.fitted_to(trial.army), battle, side),
    )


def outcomes(trial: Trial, numbers: Iterable[int], workers: Workers) -> Iterator[GameOutcome]:
    """The games' outcomes, in order, so that totals are the same for any number of workers."""
    return workers.map(partial(outcome_of, trial), numbers)
