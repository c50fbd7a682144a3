"""One battle as it is being played at the screen: who gives the orders, and who may see what."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from board.engine.orders import Answer, EndPhase, Order, RealDice, Refusal
from board.engine.phases import Phase
from board.engine.state import Question, State
from board.engine.visibility import has_secrets, secrets_of, view_of
from board.files.saves import Game
from board.table.sides import Side
from board.view.battle.opponents import Opponents
from board.view.battle.playback import Playback
from board.view.battle.previews import Previews

NOTICE = 4.0
"""Seconds for which a message stays."""
HERALD = 1.2
"""Seconds for which a change of side is announced."""


class BattleController:
    def __init__(self, game: Game, asked: Container[str], keep: Callable[[], object] = lambda: None) -> None:
        """`asked` holds the kinds of question that the players answer. `keep` is called after each change."""
        self.game, self.battle, self.referee = game, game.battle, game.battle.referee
        self.show = Playback(game.battle)
        self.notice, self._notice_left = "", 0.0
        self._heralded, self._herald_left = self.acting, 0.0
        self._asked = asked
        self._dice_away = False
        self._keep = keep
        self.opponents = Opponents(game.players)
        self._seen: tuple[State, Side | None, Previews] | None = None
        people = [side for side in Side if not self.is_bot(side)]
        self.hot_seat = len(people) > 1
        self.show.watch_as(self.acting if self.hot_seat else next(iter(people), None))
        self._unsure = self.hot_seat
        """Who is at the screen is not known, as when a save has just been opened."""

    @property
    def advice(self) -> Previews:
        """The same object until the battle changes."""
        state = self.battle.state
        viewer = None if state.result else self.show.viewer
        if self._seen is None or self._seen[0] is not state or self._seen[1] is not viewer:
            self._seen = (
                state,
                viewer,
                Previews(view_of(state, viewer), self._seen[2] if self._seen else None),
            )
        return self._seen[2]

    @property
    def view(self) -> State:
        """What previews and odds work from."""
        return self.advice.view

    @property
    def curtain(self) -> Side | None:
        """The side that must take the screen, unwatched, before the game can go on."""
        state = self.battle.state
        if not self.hot_seat or self.show.playing or state.result or (state.asking and not self.question):
            return None
        if (self._unsure or self.acting is not self.show.viewer) and self._secretive(state):
            return self.acting
        self.hand_to(self.acting)
        return None

    def _secretive(self, state: State) -> bool:
        """Whether anything is secret, or the side that is taking over could make it so."""
        powers = (power for unit in state.army(self.acting) for power in self.phase.powers(state, unit))
        usable = (power.secret and not power.why_not for power in powers)
        return has_secrets(state) or (state.setup.has_creatures and not state.asking and any(usable))

    def hand_to(self, side: Side) -> None:
        self._unsure = False
        if side is not self.show.viewer:
            self.show.watch_as(side)

    @property
    def phase(self) -> Phase:
        return self.referee.phase(self.battle.state)

    @property
    def acting(self) -> Side:
        return self.referee.acting(self.battle.state)

    def is_bot(self, side: Side) -> bool:
        return side in self.opponents.names

    @property
    def players_turn(self) -> bool:
        """Whether a person may give an ordinary order now."""
        state = self.battle.state
        return not (state.result or state.asking or self.is_bot(self.acting))

    @property
    def watching(self) -> bool:
        """The computer leads the melees, but a person who is in them says when each is fought."""
        state = self.battle.state
        leading = self.is_bot(self.acting) and not self.is_bot(self.acting.other)
        return leading and not (state.result or state.asking) and self.phase.focus(state) is not None

    @property
    def question(self) -> Question | None:
        """The question that a person must answer now, if any."""
        state = self.battle.state
        if state.asking is None or self.show.playing:
            return None
        question = state.asking.question
        if question.roll:
            return None if self._dice_away else question
        automatic = question.kind in self.referee.questions and question.kind not in self._asked
        if len(question.choices) == 1 and not self.hot_seat:  # it is asked only for another person's eyes
            return None
        return None if automatic or self.is_bot(question.side) else question

    @property
    def on_show(self) -> State:
        """The table as it is shown, without a question that nobody will be asked."""
        state = self.show.state
        return replace(state, asking=None) if state.asking and not self.question else state

    @property
    def herald(self) -> Side | None:
        """The side to which the mouse has just passed."""
        return self._heralded if self._herald_left > 0 else None

    def say(self, text: str) -> None:
        self.notice, self._notice_left = text, NOTICE

    def give(self, order: Order, human: bool = True) -> bool:
        """Returns False, and says why, if the order is refused."""
        before = self.battle.state
        try:
            events = self.battle.give(order, human)
        except Refusal as refusal:
            self.say(str(refusal))
            return False
        if human:
            self.notice, self._herald_left = "", 0.0
            self.opponents.remarks.clear()
            self.show.unpin()
        self.show.add(before, events)
        self._keep()
        return True

    def put_dice_away(self) -> None:
        """Has the rest of this order's dice rolled, and asks for real ones no more."""
        self._dice_away = True

    def undo(self, refereeing: bool = False) -> None:
        if self.battle.undo_would_tell and not (refereeing or self.battle.state.result):
            self.say("Something hidden has come to light since then. Only referee mode can go back.")
        elif self.battle.can_undo:
            self.battle.undo()
            self.opponents.forget()
            self.show.skip()
            self.show.unpin()
            self._keep()

    def redo(self) -> None:
        if self.battle.can_redo:
            self.battle.redo()
            self.opponents.forget()
            self.show.skip()
            self._keep()

    def update(self, seconds: float) -> bool:
        """Lets bots and standing answers go on. Returns True while there is more to come."""
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""
        self.opponents.update(seconds)
        was_playing = self.show.playing
        self.show.update(seconds)
        state = self.battle.state
        self._herald_left -= seconds
        if not (self.show.playing or state.result or state.asking) and self.acting is not self._heralded:
            self._heralded, self._herald_left = self.acting, HERALD * self.players_turn
        if was_playing:
            return True
        if self._dice_away and not (state.result or self.question):
            if not state.asking:
                self._dice_away = not self.give(RealDice(False), human=False)
                return True
            if state.asking.question.roll:
                return self.give(Answer(()), human=False)
        if self.players_turn and not self.hot_seat and self._waits_only_for_show(state):
            return self.give(EndPhase(), human=False)
        if state.result or self.question or self.players_turn or self.watching:
            return bool(self.notice or self.herald or self.opponents.remarks)
        if self.is_bot(self.acting):
            self._hear_the_bot(state, self.acting)
        elif state.asking:
            self.give(Answer((state.asking.question.standing,)), human=False)
        return True

    def _waits_only_for_show(self, state: State) -> bool:
        """Whether the phase waits only to hide from another person that there is nothing to do."""
        return self.phase.attacks and bool(secrets_of(state, self.acting)) and self.phase.idle(state)

    def _hear_the_bot(self, state: State, side: Side) -> None:
        if (decision := self.opponents.decision(self.battle, side)) and self.give(
            decision.order, human=False
        ):
            self.opponents.remark(side, decision, (state, self.battle.state), self.battle.history[-1].events)
