"""The columns that every game's troop types have. Each game adds its own in a subclass."""

from msgspec import Struct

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
    """Words that choose its miniature, such as "orc halberd", where its name and numbers would not."""
