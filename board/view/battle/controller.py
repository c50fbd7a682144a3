"""One battle as it is being played at the screen: who gives the orders, and who may see what."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from board.engine.orders import Answer, EndPhase, Order, RealDice, Refusal
from board.engine.phases import Phase
from board.engine.state import Clock, Question, State
from board.engine.visibility import has_secrets, secret_forces_of, view_of
from board.engine.written_orders import UNOPENED, WritingPhase, has_unopened_orders
from board.files.saves import Game
from board.table.sides import Side
from board.view.battle.bot_players import BotPlayers
from board.view.battle.playback import Playback
from board.view.battle.previews import Previews

NOTICE = 4.0
"""Seconds for which a message stays."""
ANNOUNCEMENT = 1.6
"""Seconds for which a change of side is announced."""


def _opens_orders(before: State, after: State) -> bool:
    return has_unopened_orders(before) and (
        after.clock.turn != before.clock.turn or not has_unopened_orders(after)
    )


class BattleController:
    """Passes the players' and the bots' orders to a battle, and their events to the playback."""

    def __init__(self, game: Game, asked: Container[str], keep: Callable[[], object] = lambda: None) -> None:
        """`asked` holds the kinds of question that the players answer. `keep` is called after each change."""
        self.game, self.battle, self.referee = game, game.battle, game.battle.referee
        self.playback = Playback(game.battle)
        self.notice, self._notice_left = "", 0.0
        self._announced, self._announcement_left = self.acting, 0.0
        self._asked = asked
        self._real_dice_stopped = False
        self._dice_set: dict[object, Answer] = {}
        """The dice that a presenter has set, by roll. They outlast an undo."""
        self._keep = keep
        self.bots = BotPlayers(game.players)
        self.bots_paused = False
        """The computer gives no order while the referee is changing the table."""
        self._seen: tuple[State, Side | None, Previews] | None = None
        people = [side for side in Side if not self.is_bot(side)]
        self.hot_seat = len(people) > 1
        self.playback.watch_as(self.acting if self.hot_seat else next(iter(people), None))
        self._viewer_unknown = self.hot_seat
        """Who is at the screen is not known, as when a save has just been opened."""
        self._handed_at: Clock | None = None
        self.curtains_orders = self.hot_seat
        """Whether the curtain comes down for written orders. It can be turned off, as for teaching."""
        self.opening_orders = False
        """Both sides' orders are sealed, and their movement waits for both players to be looking."""

    @property
    def previews(self) -> Previews:
        """The previews of the present position. They are cached until the battle changes."""
        state = self.battle.state
        viewer = None if state.result else self.playback.viewer
        if self._seen is None or self._seen[0] is not state or self._seen[1] is not viewer:
            self._seen = (
                state,
                viewer,
                Previews(view_of(state, viewer), self._seen[2] if self._seen else None),
            )
        return self._seen[2]

    @property
    def view(self) -> State:
        """The position as the player at the screen may know it."""
        return self.previews.view

    @property
    def curtain(self) -> Side | None:
        """The side that must take the screen, unwatched, before the game can go on."""
        state = self.battle.state
        if not self.hot_seat or self.playback.playing or state.result or (state.asking and not self.question):
            return None
        if self.playback.together:
            self.playback.watch_as(self.playback.viewer)
            self._viewer_unknown = True
        if self.writing and self.curtains_orders and self._handed_at != state.clock:
            return self.acting
        if (self._viewer_unknown or self.acting is not self.playback.viewer) and self._secretive(state):
            return self.acting
        self.hand_to(self.acting)
        return None

    def _secretive(self, state: State) -> bool:
        """Whether anything is secret, or the side that is taking over could make it so."""
        powers = (power for unit in state.army(self.acting) for power in self.phase.powers(state, unit))
        usable = (power.secret and not power.why_not for power in powers)
        table = state if self.curtains_orders else state.without(*map(UNOPENED.of, Side))
        return has_secrets(table) or (state.setup.has_creatures and not state.asking and any(usable))

    def hand_to(self, side: Side) -> None:
        self._viewer_unknown, self._handed_at = False, self.battle.state.clock
        if side is not self.playback.viewer:
            self.playback.watch_as(side)

    @property
    def phase(self) -> Phase:
        return self.referee.phase(self.battle.state)

    @property
    def writing(self) -> bool:
        """Whether a person is writing orders, to be carried out later."""
        return self.players_turn and isinstance(self.phase, WritingPhase)

    @property
    def acting(self) -> Side:
        return self.referee.acting(self.battle.state)

    def is_bot(self, side: Side) -> bool:
        return side in self.bots.names

    @property
    def players_turn(self) -> bool:
        """Whether a person may give an ordinary order now."""
        state = self.battle.state
        return not (state.result or state.asking or self.is_bot(self.acting))

    @property
    def watching(self) -> bool:
        """Whether the computer is choosing the order of the melees, and a person starts each one."""
        state = self.battle.state
        leading = self.is_bot(self.acting) and not self.is_bot(self.acting.other)
        return leading and not (state.result or state.asking) and self.phase.focus(state) is not None

    @property
    def question(self) -> Question | None:
        """The question that a person must answer now, if any."""
        state = self.battle.state
        if state.asking is None or self.playback.playing:
            return None
        question = state.asking.question
        if question.roll:
            return None if self._real_dice_stopped else question
        automatic = question.kind in self.referee.questions and question.kind not in self._asked
        if len(question.choices) == 1 and not self.hot_seat:  # it is asked only for another person's eyes
            return None
        return None if automatic or self.is_bot(question.side) else question

    @property
    def shown_state(self) -> State:
        """The table as it is shown, without a question that nobody will be asked."""
        state = self.playback.state
        return replace(state, asking=None) if state.asking and not self.question else state

    @property
    def announced_side(self) -> Side | None:
        """The side whose turn is being announced, if any."""
        return self._announced if self._announcement_left > 0 else None

    def say(self, text: str) -> None:
        """Shows a notice on the table for a few seconds."""
        self.notice, self._notice_left = text, NOTICE

    def give(self, order: Order, human: bool = True, why: str = "") -> bool:
        """Gives an order. If it is refused, shows why and returns False."""
        before = self.battle.state
        try:
            events = self.battle.give(order, human, why)
        except Refusal as refusal:
            self.say(str(refusal))
            return False
        if human:
            self.notice, self._announcement_left = "", 0.0
            self.bots.remarks.clear()
            self.playback.unpin()
        if self.curtains_orders and _opens_orders(before, self.battle.state):
            self.opening_orders = True
            self.playback.watch_together(before, events)
        else:
            self.playback.add(before, events)
        self._keep()
        return True

    @property
    def _present_roll(self) -> object:
        """Equal whenever the same roll is asked for again, after an undo."""
        state = self.battle.state
        assert state.asking and state.before and state.asking.question.roll
        roll = state.asking.question.roll
        made = state.before.rolls_made.get(f"{roll.roller}/{roll.purpose}", 0)
        return state.clock.turn, roll, made, len(state.asking.answers)

    @property
    def dice_set_before(self) -> tuple[int, ...]:
        """The faces that were set for the roll now asked for, if it has been made and undone."""
        return self._dice_set.get(self._present_roll, Answer(())).values

    def set_dice(self, answer: Answer) -> None:
        """Answers a roll. To give the dice that were just undone is to redo, which loses no later order."""
        self._dice_set[self._present_roll] = answer
        if self.battle.next_redo == answer:
            self.redo(animated=True)
        else:
            self.give(answer)

    def stop_real_dice(self) -> None:
        """Has the rest of this order's dice rolled, and asks for real ones no more."""
        self._real_dice_stopped = True

    def undo(self, refereeing: bool = False) -> None:
        free = refereeing or self.battle.state.result
        if self.battle.undo_would_unseal and not free:
            self.say("Sealed orders can't be changed. Only referee mode can go back.")
        elif self.battle.undo_would_tell and not free:
            self.say("Something hidden has come to light since then. Only referee mode can go back.")
        elif self.battle.can_undo:
            self.battle.undo()
            self.bots.forget()
            self.playback.skip()
            self.playback.unpin()
            self._keep()

    def redo(self, animated: bool = False) -> None:
        if self.battle.can_redo:
            self.playback.skip()
            before, given = self.battle.state, len(self.battle.history)
            self.battle.redo()
            self.bots.forget()
            self.playback.add(
                before, [event for entry in self.battle.history[given:] for event in entry.events]
            )
            if not (animated or self.playback.pausing):
                self.playback.skip()
            self._keep()

    def update(self, seconds: float) -> bool:
        """Lets bots and standing answers go on. Returns True while there is more to come."""
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""
        self.bots.update(seconds)
        was_playing = self.playback.playing
        self.playback.update(seconds)
        state = self.battle.state
        self._announcement_left -= seconds
        if not (self.playback.playing or state.result or state.asking) and self.acting is not self._announced:
            self._announced, self._announcement_left = self.acting, ANNOUNCEMENT
        if was_playing:
            return True
        if self._real_dice_stopped and not (state.result or self.question):
            if not state.asking:
                self._real_dice_stopped = not self.give(RealDice(False), human=False)
                return True
            if state.asking.question.roll:
                return self.give(Answer(()), human=False)
        if self.players_turn and not self.hot_seat and self.waits_only_for_show:
            return self.give(EndPhase(), human=False)
        paused = self.bots_paused and self.is_bot(self.acting) and not state.asking
        if state.result or self.question or self.players_turn or self.watching or paused:
            return bool(self.notice or self.announced_side or self.bots.remarks)
        if self.is_bot(self.acting):
            self._give_bot_order(state, self.acting)
        elif state.asking:
            self.give(Answer((state.asking.question.standing,)), human=False)
        return True

    @property
    def waits_only_for_show(self) -> bool:
        """Whether the phase waits only to hide from another person that there is nothing to do."""
        state = self.battle.state
        return self.phase.attacks and bool(secret_forces_of(state, self.acting)) and self.phase.idle(state)

    def _give_bot_order(self, state: State, side: Side) -> None:
        decision = self.bots.decision(self.battle, side)
        if decision and self.give(decision.order, human=False, why=decision.recorded_why):
            self.bots.remark(side, decision, (state, self.battle.state), self.battle.history[-1].events)
