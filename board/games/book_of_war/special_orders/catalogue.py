"""Book of War's specialists, in the order in which they are asked."""

from board.bot.special_orders.specialist import SpecialOrders
from board.games.book_of_war.queries import troops_of
from board.games.book_of_war.special_orders.leaps import Leaps
from board.games.book_of_war.special_orders.solos import Breaths, Leaders
from board.games.book_of_war.special_orders.split_moves import SplitMoves
from rules.book_of_war import modifiers

SPECIAL_ORDERS = SpecialOrders(
    (Leaders(), Leaps(), SplitMoves(), Breaths()),
    lambda view, unit: modifiers.can_hide(troops_of(view, unit)),
)
