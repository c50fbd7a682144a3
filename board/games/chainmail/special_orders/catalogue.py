"""Each scale's specialists, in the order in which they are asked."""

from board.bot.special_orders.specialist import SpecialOrders
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.queries import as_troops
from board.games.chainmail.special_orders.commander import Commander
from board.games.chainmail.special_orders.fleeing import RunningOn
from board.games.chainmail.special_orders.flight import Fliers
from board.games.chainmail.special_orders.formations import CloseOrder, OpenOrder, Squares
from board.games.chainmail.special_orders.gunnery import Bombards, Gunnery
from board.games.chainmail.special_orders.initiative import Initiative
from board.games.chainmail.special_orders.joining import Joining
from board.games.chainmail.special_orders.magic import Spellcasting
from board.games.chainmail.special_orders.missiles import EnchantedArrows, Rocks
from board.games.chainmail.special_orders.passengers import Passengers
from board.games.chainmail.special_orders.walls import ShootersOnWalls
from board.games.chainmail.special_orders.weapons import Horses, OnGuard, Opponents, Sidearms
from board.games.chainmail.special_orders.wizards import Wizards


def _may_hide(view: State, unit: Unit) -> bool:
    nature = creature_traits_of(view, unit)
    concealed = any(
        "concealment" in as_troops(troop).creature_traits.spells for troop in view.setup.troops.values()
    )
    return nature.has("invisible") or nature.has("hide_in_cover") or concealed


_FANTASY = Passengers(), Fliers(), Wizards(), Spellcasting(), EnchantedArrows(), Rocks()
MASS = SpecialOrders(
    (
        Commander(),
        RunningOn(),
        *_FANTASY,
        Initiative(),
        Gunnery(),
        Bombards(),
        Squares(),
        CloseOrder(),
        OpenOrder(),
        Joining(),
    ),
    _may_hide,
)
MAN_TO_MAN = SpecialOrders(
    (*_FANTASY, Initiative(), Horses(), Sidearms(), ShootersOnWalls(), OnGuard(), Opponents()), _may_hide
)
