"""The briefing: what a side is told before the battle, with the objectives and its troops still to come."""

from board.engine.arrivals import arrival_words
from board.engine.state import State
from board.engine.visibility import public_view, view_of
from board.table.sides import Side
from board.view.app import App
from board.view.battle.briefing_dialog import BriefingDialog
from board.view.battle.controller import BattleController
from rules import words


def has_briefing(state: State, side: Side) -> bool:
    """Whether there is anything to tell a side before it begins."""
    ambush = any(unit.in_ambush for unit in state.army(side))
    reserves = any(reserve.unit.side is side for reserve in state.reserves)
    return bool(state.setup.briefing or side in state.briefings or ambush or reserves)


def briefing_paragraphs(view: State, side: Side | None) -> list[str]:
    """What the scenario tells a side, or with None an onlooker. `view` is the table as that one knows it."""
    paragraphs = view.setup.briefing.splitlines()
    if side in view.briefings and side:
        paragraphs += f"For {side.label} alone: {view.briefings[side]}".splitlines()
    if view.reserves:
        paragraphs.append(f"Still to come. {'. '.join(map(arrival_words, view.reserves))}.")
    if ambush := list(
        dict.fromkeys(unit.group or unit.name for unit in view.units.values() if unit.in_ambush)
    ):
        paragraphs.append(
            f"In ambush, and unseen until they move, attack or are found: {words.listed(ambush)}."
        )
    return paragraphs


def briefing_for(app: App, controller: BattleController) -> BriefingDialog:
    """The briefing of whoever is at the screen."""
    state, side = controller.battle.state, controller.playback.viewer
    view = view_of(state, side) if side else public_view(state)
    bots = {other for other in Side if controller.is_bot(other)}
    return BriefingDialog(app, view, briefing_paragraphs(view, side), bots)


class Briefings:
    """Opens a battle on its briefing. A person who has their own gets it on first taking the screen."""

    def __init__(self, app: App, controller: BattleController) -> None:
        self._app, self._controller = app, controller
        battle = controller.battle
        has_begun = any(entry.human for entry in battle.history)
        people = (side for side in Side if not controller.is_bot(side))
        self._waiting = {side for side in people if not has_begun and has_briefing(battle.state, side)}
        self._curtained: set[Side] = set()
        self.have_begun = battle.state.result is not None
        """Whether the opening briefing has been shown, or the battle is past needing it."""

    def _due(self) -> Side | None:
        playback = self._controller.playback
        ready = not (playback.playing or self._controller.battle.state.result)
        return playback.viewer if ready and playback.viewer in self._waiting else None

    def take_curtain(self) -> Side | None:
        """The side for which the curtain must now come down, for the game's secrets or for its briefing."""
        controller = self._controller
        side, due = controller.curtain, self._due()
        if (
            not side
            and controller.hot_seat
            and due in controller.battle.state.briefings.keys() - self._curtained
        ):
            side = due
        if side:
            self._curtained.add(side)
        return side

    def show_if_due(self) -> bool:
        side = self._due()
        if self.have_begun and not side:
            return False
        self.have_begun = True
        self._waiting -= {side}
        self._app.show(briefing_for(self._app, self._controller))
        return True
