"""The briefing: what a side is told before the battle, with the objectives and its troops still to come."""

from board.engine.arrivals import arrival_words
from board.engine.state import State
from board.engine.victory import EXIT_WITHIN, objective_words, side_that_must_win
from board.engine.visibility import public_view, view_of
from board.table.sides import Side
from board.view.app import App
from board.view.battle.controller import BattleController
from board.view.widgets.messages import show_messages
from rules import words


def has_briefing(state: State, side: Side) -> bool:
    """Whether there is anything to tell a side before it begins."""
    ambush = any(unit.in_ambush for unit in state.army(side))
    reserves = any(reserve.unit.side is side for reserve in state.reserves)
    return bool(state.setup.briefing or side in state.briefings or ambush or reserves)


def briefing_paragraphs(state: State, side: Side | None) -> list[str]:
    """For a side, or with None for an onlooker."""
    view = view_of(state, side) if side else public_view(state)
    paragraphs = view.setup.briefing.splitlines()
    if side in view.briefings and side:
        paragraphs += f"For {side.label} alone: {view.briefings[side]}".splitlines()
    paragraphs += [f"{task}." for task in objective_words(view)]
    if any(objective.kind == "exit" for objective in view.setup.objectives):
        inches = words.inches(EXIT_WITHIN)
        paragraphs.append(
            f"A unit leaves if it ends a turn within {inches} of that edge, unrouted and in no melee."
        )
    if seeker := side_that_must_win(view):
        paragraphs.append(f"{seeker.other.label} wins if turn {view.setup.turn_limit} ends first.")
    if view.reserves:
        paragraphs.append(f"Still to come. {'. '.join(map(arrival_words, view.reserves))}.")
    if ambush := list(
        dict.fromkeys(unit.group or unit.name for unit in view.units.values() if unit.in_ambush)
    ):
        paragraphs.append(
            f"In ambush, and unseen until they move, attack or are found: {words.listed(ambush)}."
        )
    return paragraphs


def show_briefing(app: App, state: State, side: Side | None) -> None:
    title = f"{side.label}'s briefing" if side else "Briefing"
    show_messages(app, title, briefing_paragraphs(state, side) or ["Beat the enemy's army."])


class Briefings:
    """Gives each person their briefing on first taking the screen, behind the curtain if it is private."""

    def __init__(self, app: App, controller: BattleController) -> None:
        self._app, self._controller = app, controller
        battle = controller.battle
        has_begun = any(entry.human for entry in battle.history)
        people = (side for side in Side if not controller.is_bot(side))
        self._waiting = {side for side in people if not has_begun and has_briefing(battle.state, side)}
        self._curtained: set[Side] = set()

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
        if side:
            self._waiting.remove(side)
            show_briefing(self._app, self._controller.battle.state, side)
        return side is not None
