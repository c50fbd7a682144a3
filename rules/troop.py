"""What every game says about a troop type. Each game adds its own columns."""

from msgspec import Struct


class Troop(Struct, frozen=True, kw_only=True, tag_field="game"):
    name: str
    cost: float
    """Points for one figure."""
    move: float
    icon: str
    aliases: str = ""
    """Other names that an army list may use, separated by semicolons."""

    @property
    def crew(self) -> int:
        """For an engine, the figures that usually serve it. They are its unit."""
        return 0

    def price(self, figures: int) -> float:
        return figures * self.cost

    @property
    def base_size(self) -> tuple[float, float]:
        """The width and depth of one figure's base, in inches."""
        raise NotImplementedError
