"""Choosing units for the player: by a key, from the roster, or because they should act next."""

from collections.abc import Sequence

from board.engine.state import State
from board.table.geometry import bounds_of
from board.view.battle.camera_director import next_elsewhere
from board.view.battle.result import ResultDialog
from board.view.battle.table_screen import TableScreen


class UnitChooser:
    """Sets the units that are chosen, and brings them into view."""

    def __init__(self, table: TableScreen) -> None:
        self.table, self.controller, self.gestures = table, table.controller, table.gestures
        self._followed: State | None = None

    def go_to(self, names: Sequence[str]) -> None:
        """Chooses some units, and brings them into view."""
        self.follow()
        units = self.controller.view.units
        self.gestures.chosen = list(names)
        self.table.camera.bring_into_view(
            bounds_of((corner for name in names for corner in units[name].block.corners), 2)
        )

    def choose_all(self) -> None:
        self.gestures.chosen = list(self.table.previews.ready) if self.controller.players_turn else []

    def choose_next(self) -> None:
        ready, unit = self.table.previews.ready if self.controller.players_turn else [], self.gestures.unit
        if focus := self.gestures.focus:
            self.gestures.chosen = next_elsewhere(ready, focus) or self.gestures.chosen
        elif ready:
            name = ready[(ready.index(unit.id) + 1) % len(ready) if unit and unit.id in ready else 0]
            self.gestures.chosen = [name]
            self.table.camera.bring_into_view(self.controller.view.units[name].block.bounds(2))

    def follow(self) -> None:
        """Once the animation has caught up with the battle, chooses the unit that should act next."""
        view, last = self.controller.view, self._followed
        if self.controller.playback.playing or view is last:
            return
        self._followed, self.gestures.aimed_power = view, None
        if view.result:
            self.gestures.chosen = []
            self.table.open(ResultDialog(self.table.app, self.controller))
            return
        if last is None or last.clock != view.clock:
            self.gestures.chosen = []
        last_to_act = len(self.table.previews.ready) == 1 and not self.controller.writing
        leading = self.controller.phase.attacks or last_to_act
        if self.gestures.focus:
            self.gestures.chosen = []
        elif (
            leading
            and not self.gestures.refereeing
            and not set(self.gestures.chosen) & set(self.table.previews.ready)
        ):
            self.choose_next()
