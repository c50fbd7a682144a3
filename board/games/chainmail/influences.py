"""What light, leaders and the ground do to a unit's odds just now, in the form that the estimators keep."""

from typing import NamedTuple

from board.bot.model.estimator import BattleConditions, TroopFacts
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy import light
from board.games.chainmail.queries import body_of
from rules.chainmail.body import Body, Boon, Led
from rules.pools import Modifier
from rules.profiles import Profile


class Influences(NamedTuple):
    """The first six are as in `Body`. What passes within a turn, such as paralysis, is left out."""

    boons: tuple[Boon, ...] = ()
    led: Led = Led.AWAY
    zeal: tuple[Modifier, ...] = ()
    shaken: int = 0
    might: int = 1
    in_water: bool = False
    range: float = 1.0
    """The share of its range at which it can shoot."""
    blind: bool = False
    lit: bool = False
    """It stands in a pool of light in the dark, so that even the blind can fight it."""
    shaded: bool = False
    """It shuns the light, and is out of it."""

    def on(self, body: Body) -> Body:
        return body._replace(
            boons=self.boons,
            led=self.led,
            zeal=self.zeal,
            shaken=self.shaken,
            might=self.might,
            in_water=self.in_water,
        )


NO_INFLUENCES = Influences()


class ChainmailFacts(TroopFacts):
    def __init__(self, troop: Profile, conditions: BattleConditions, influences: Influences) -> None:
        super().__init__(troop, conditions)
        self.influences = influences


def influences_on(view: State, unit: Unit) -> Influences:
    options = view.setup.options
    if not (view.setup.has_creatures or "on" in (options.get("commanders"), options.get("historical"))):
        return NO_INFLUENCES
    body = body_of(view, unit)
    boons = tuple(boon._replace(name="") for boon in body.boons)
    found = Influences(boons, body.led, body.zeal, body.shaken, body.might, body.in_water)
    if not view.setup.has_creatures or light.sky(view) is light.Light.BRIGHT:
        return found
    own, blind = light.light_on(view, unit), light.is_blind(view, unit)
    return found._replace(
        range=0.0 if blind else hooks.range_of(view, unit),
        blind=blind,
        lit=light.sky(view) is light.Light.DARK and own is not light.Light.DARK,
        shaded=body.nature.has("light_shy") and own is not light.Light.BRIGHT,
    )


def influences_of(kind: TroopFacts) -> Influences:
    assert isinstance(kind, ChainmailFacts)
    return kind.influences


def strikes_blindly(striker: TroopFacts, target: TroopFacts) -> bool:
    """Whether it is too dark for one to strike the other."""
    return influences_of(striker).blind and not influences_of(target).lit
