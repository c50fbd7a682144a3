"""The columns that every game's troop types have. Each game adds its own in a subclass."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.profiles import Profile


class Troop(Profile, Struct, frozen=True, kw_only=True, tag_field="game", cache_hash=True):
    name: str
    cost: float
    """Points for one figure."""
    move: float
    icon: str
    aliases: str = ""
    """Other names that an army list may use, separated by semicolons."""
    singular: str = ""
    """What one figure is called, where its name is no regular plural."""
    figure: str = ""
    """Words that choose its miniature, such as "orc halberd", where its name and numbers would not.

    Or else the name of the file that its `picture` came from.
    """
    picture: bytes = b""
    """A player's own PNG, which stands on the table in place of a miniature."""
    stat_block: str = ""
    """The D&D stat block that it was converted from, on one line."""

    def with_figure(self, figure: str, picture: bytes = b"") -> Self:
        return replace(self, figure=figure, picture=picture)
