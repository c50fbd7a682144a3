"""The move phase: routers run, then the active side moves, charges and changes frontage."""

from contextlib import suppress

from msgspec.structs import replace

from board.engine.book_of_war.attacking import prospect
from board.engine.book_of_war.casualties import land, run_for_home, take_morale_test
from board.engine.book_of_war.melee import clash_points, opponents, pike_strike
from board.engine.book_of_war.situation import Mark, barred, body_of, field_of, pace_of
from board.engine.engagements import close_up, engage, release, sides_engaged
from board.engine.events import Clashed, Marched, Put
from board.engine.handling import Plan, obstacle_name
from board.engine.marching import Marching, march_words, why_stopped
from board.engine.orders import Move, Order, Reform, Refusal, Together
from board.engine.placing import check_files
from board.engine.play import Play
from board.engine.referee import Action, Phase
from board.engine.state import State, Unit
from board.table.block import Arc
from board.table.march import Face
from rules import words
from rules.book_of_war import odds
from rules.book_of_war.numbers import NUMBERS
from rules.forecast import Forecast


def _halt(state: State, unit: Unit) -> str | None:
    if unit.routed:
        return f"{unit.name} are routing, and take no orders until they rally."
    return f"{unit.name} have charged, which ends their move." if unit.count(Mark.CHARGED) else None


class Moving(Phase):
    name = "Move"
    prompt = "Drag a unit where it should go, or onto an enemy to charge."
    button = "End moves"
    handling: Marching = Marching(barred, pace_of, _halt)

    def begin(self, play: Play) -> None:
        side = self.side(play.state)
        for name in [unit.id for unit in play.state.army(side) if unit.routed]:
            run_for_home(play, play[name])
        play.put(
            *(unit.marked(Mark.BEGAN_IN_MELEE) for unit in play.state.army(side) if play.state.foes(unit))
        )

    def idle(self, state: State) -> bool:
        """The phase waits even when all have moved, so that the last move can be thought over."""
        return all(unit.routed for unit in state.army(self.side(state)))

    def obey(self, play: Play, order: Order) -> None:
        match order:
            case Move():
                _take_strikes(play, order.unit, self._move(play, order))
            case Together(moves):
                for move in moves:
                    with suppress(Refusal):
                        self.obey(play, move)
                if not play.events:
                    raise Refusal("None of those units can move that way.")
            case Reform(name, files):
                _take_strikes(play, name, self._reform(play, self.own(play.state, name), files))
            case _:
                super().obey(play, order)

    def _move(self, play: Play, move: Move) -> list[Unit]:
        """Makes a move, and returns the enemies that it has newly met."""
        state = play.state
        unit = self.own(state, move.unit)
        turning = bool(move.steps) and isinstance(move.steps[0], Face)
        if turning and len(sides_engaged(state, unit)) > 1:
            raise Refusal(f"{unit.name} are engaged on more than one side, and can't turn.")
        done = self.handling.made(state, unit, move.steps)
        moved = replace(unit, block=done.block, spent=unit.spent + done.cost)
        play.tell(
            unit.side,
            f"{unit.name} {march_words(state, done)}",
            Put(moved.marked(Mark.CHARGED) if done.charged else moved),
            outcome=why_stopped(state, done) if done.obstacle else "",
            cues=[Marched(unit.id, done.track)],
        )
        if turning and len(done.steps) == 1:
            close_up(play, unit.id, barred)
        release(play, barred)
        return engage(play, unit.id, done.charged)

    def _reform(self, play: Play, unit: Unit, files: int) -> list[Unit]:
        state, change = play.state, abs(files - unit.block.files)
        if reason := self.handling.why_fixed(state, unit):
            raise Refusal(reason)
        check_files(unit, files)
        if not change:
            raise Refusal(f"{unit.name} are already {words.count(files, 'file')} wide.")
        if unit.count(Mark.FILES_CHANGED) + change > NUMBERS.files_per_turn:
            raise Refusal(f"A unit may add or drop only {NUMBERS.files_per_turn} files a turn.")
        if (cost := change * NUMBERS.file_price) > pace_of(state, unit).left + 1e-9:
            raise Refusal(f"That costs {words.inches(cost)}, and {unit.name} have too little move left.")
        field, centred = field_of(state, unit), unit.block.formed(files)
        half = (centred.width - unit.block.width) / 2
        block = next(
            filter(field.fits, (centred.at(centred.pose.shifted(by, 0)) for by in (0, half, -half))), None
        )
        if block is None:
            obstacle = field.in_the_way(centred)
            raise Refusal(f"No room: they would overlap {obstacle and obstacle_name(state, obstacle)}.")
        formed = replace(unit, block=block, spent=unit.spent + cost).marked(Mark.FILES_CHANGED, count=change)
        play.tell(unit.side, f"{unit.name} form {words.count(files, 'file')} wide", Put(formed))
        close_up(play, unit.id, barred)
        return engage(play, unit.id)

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        facing = f"Costs {words.inches(pace_of(state, unit).facing)}. Each figure turns where it stands."
        file = f"Costs {words.inches(NUMBERS.file_price)}"
        return [
            Action("Face left", Move(unit.id, (Face(Arc.LEFT),)), facing),
            Action("About", Move(unit.id, (Face(Arc.REAR),)), facing),
            Action("Face right", Move(unit.id, (Face(Arc.RIGHT),)), facing),
            Action("Fewer files", Reform(unit.id, unit.block.files - 1), file),
            Action("More files", Reform(unit.id, unit.block.files + 1), file),
        ]

    def outlook(self, state: State, plan: Plan) -> list[Forecast]:
        """Any pike strike that a move would provoke, and the attack in melee that it would allow."""
        if not isinstance(plan.order, Move):
            return []
        play = Play(state)
        try:
            met = self._move(play, plan.order)
        except Refusal:
            return []
        state, unit = play.state, play[plan.order.unit]
        strikes = [(pikes, pike_strike(state, pikes, unit)) for pikes in met]
        cards = [
            odds.forecast(f"{pikes.name} strike first", [strike[0]]) for pikes, strike in strikes if strike
        ]
        fought = next(iter(opponents(state, unit).values()), None)
        if fought:
            melee = prospect(state, unit, fought[0]).forecast
            cards.append(melee._replace(title="Then, if none fall") if cards else melee)
        return cards


def _take_strikes(play: Play, name: str, met: list[Unit]) -> None:
    """All the pikes that a unit has met strike together, and it tests once for what it loses."""
    if not met:
        return
    before = play[name].figures
    strikes = [(pikes, pike_strike(play.state, pikes, play[name])) for pikes in met]
    for pikes, strike in strikes:
        if strike and name in play.state.units:
            blow = strike[0]._replace(target=body_of(play.state, play[name]))
            play.put(play[pikes.id].marked(Mark.STRUCK, name))
            land(
                play,
                pikes,
                f"{pikes.name} strike {blow.target.name}",
                blow,
                [Clashed(clash_points(pikes, strike[1]))],
            )
    if name in play.state.units:
        take_morale_test(play, play[name], before - play[name].figures, f"morale/{met[0].id}")
