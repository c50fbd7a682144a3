"""A whole game in one file: blocks march, and each figure in a melee kills on a 5 or 6."""

from msgspec.structs import replace

from board.bot.model.estimator import Estimator, ExpectedFate
from board.engine.display import PossibleAttack
from board.engine.events import Put, Remove
from board.engine.games import GameParts
from board.engine.movement.engagements import after_losses, close_up, engage
from board.engine.movement.planning import MovePlanner, march_words
from board.engine.orders import Move, Refusal
from board.engine.phases import Phase, Who
from board.engine.referee import Referee
from board.engine.setting_up import SetUpPhase, choose_first
from board.engine.state import Result
from rules.forecast import Forecast, LossOdds
from rules.pools import Hits
from rules.procedure import Roll
from rules.troop import Troop

PARTS = GameParts(referee=f"{__name__}:Brawl", estimator=f"{__name__}:BrawlEstimator")


class Brawlers(Troop, frozen=True, kw_only=True, tag="brawl"):
    dice: int
    """For each figure."""

    @property
    def base_size(self):
        return 1.0, 1.0


def blows(state, unit):
    return Hits(dice=unit.figures * state.troop(unit).dice, score=5, score_label="To kill")


def why_halted(state, unit):
    return state.say(unit, "{name} {are} in melee.") if state.foes(unit) else None


class BrawlPhase(Phase):
    """One side moves, and then its units that are in melee strike."""

    name = "Move"

    def __init__(self, who, referee):
        super().__init__(who)
        self.referee = referee
        self.drag_rules = MovePlanner(referee.barred, referee.pace, why_halted)

    def obey(self, play, order):
        if not isinstance(order, Move):
            return super().obey(play, order)
        unit = self.own(play.state, order.unit)
        done = self.drag_rules.made(play.state, unit, order.steps)
        moved = replace(unit, block=done.block, spent=unit.spent + done.cost)
        play.tell(unit.side, march_words(play.state, unit, done), Put(moved))
        return engage(play, unit.id, done.charged)

    def end(self, play):
        side = self.side(play.state)
        for unit in play.state.army(side):
            play.put(self.referee.refreshed(play[unit.id]))
            if foes := play.state.foes(unit):
                self.strike(play, unit, foes[0])
        if not play.state.army(side.other):
            play.declare(Result(side, "victory", "No enemy is left."))

    def strike(self, play, unit, foe):
        killed = play.throw(Roll(unit.id, "melee", (blows(play.state, unit),)))
        change = Put(after_losses(play.state, foe, killed)) if killed < foe.figures else Remove(foe.id)
        play.tell(unit.side, play.state.say(unit, "{name} {strike} {}", foe.name), change)
        close_up(play, foe.id, self.referee.barred)


class Brawl(Referee):
    name, title = "brawl", "Brawl"
    roster = (
        Brawlers(name="Peasants", cost=1, move=6, icon="flag", dice=1),
        Brawlers(name="Ogres", cost=3, move=9, icon="flag", dice=3),
    )

    def __init__(self):
        self.opening = [SetUpPhase(who, self.barred) for who in Who]
        self.turn = [BrawlPhase(who, self) for who in Who]

    def open(self, play):
        choose_first(play)

    def prospect(self, state, unit, target):
        if target not in state.foes(unit):
            raise Refusal("They are not in melee.")
        chances = blows(state, unit).chances()
        losses = (*chances[: target.figures], chances[target.figures :].sum())
        return PossibleAttack(
            Forecast("Melee", (), (LossOdds(target.name, losses, losses[-1], "destroyed"),))
        )


class BrawlEstimator(Estimator):
    def _combat(self, melee):
        """Each side loses in proportion to the dice that are thrown at it."""
        dice = [force.figures * force.kind.troop.dice for force in melee.forces]
        own, enemy = sum(dice[: melee.own]), sum(dice[melee.own :])
        ratios = [enemy / own] * melee.own + [own / enemy] * (len(dice) - melee.own)
        return tuple(ExpectedFate(min(1, ratio)) for ratio in ratios)
