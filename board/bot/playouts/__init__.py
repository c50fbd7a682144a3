"""Playing the next few turns out in the head: hundreds of rough battles at once, as arrays."""

from board.bot.lore.book_of_war import BookOfWarLore
from board.bot.lore.common import Lore
from board.bot.lore.men import MenLore
from board.bot.playouts.book_of_war import BookOfWarPlayout
from board.bot.playouts.chainmail import MassPlayout, MenPlayout
from board.bot.playouts.playout import Playout


def playout_for(lore: Lore) -> type[Playout]:
    if isinstance(lore, BookOfWarLore):
        return BookOfWarPlayout
    return MenPlayout if isinstance(lore, MenLore) else MassPlayout
