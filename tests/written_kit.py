"""Small Chainmail tables that are played with written orders."""

from board.engine.events import Marched, changed
from board.engine.games import REFEREES
from board.engine.movement.drag import Drag
from board.engine.orders import Answer, EndPhase, RealDice, Walk, Walks, Write, WrittenOrder
from board.engine.visibility import view_of
from board.table.geometry import Pose
from tests import chainmail_kit, table_kit

MAN = REFEREES["chainmail-man"]
SIDES_ROLL = {"red": (6,), "blue": (1,)}


def battle(red, blue, *pieces, **options):
    """As Red begins to write, on a big table, with every roll waiting for its faces."""
    return chainmail_kit.battle(red, blue, *pieces, turn_sequence="simultaneous", **options)


def man(line, x, y, heading=0.0):
    return table_kit.unit(line, x, y, heading, MAN)


def skirmish(red, blue, *pieces, **options):
    armies = [*red, man("sword", 46, 46)], [*blue, man("sword", 46, 2, 180)]
    options = {"turn_sequence": "simultaneous", "man_morale": "off"} | options
    game = table_kit.battle(*armies, *pieces, referee=MAN, **options)
    game.give(RealDice(True))
    return game


def walk(name, x, y, heading, charge=False):
    return Walks((Walk(name, (Pose(x, y, heading),), charge),))


def order(name, *moves, **terms):
    return Write((WrittenOrder(name, moves=moves, **terms),))


def plan_of(game, name, x, y, **drag):
    """For dragging a unit's centre to a point, as the window makes it."""
    view = view_of(game.state, game.referee.acting(game.state))
    phase, unit = game.referee.phase(view), view.units[name]
    offset = x - unit.block.centre[0], y - unit.block.centre[1]
    return phase.drop(view, unit, (x, y)) or phase.drag_rules.drag(view, [unit], Drag(offset, (x, y), **drag))


def dragged(name, x, y, **drag):
    return lambda game: plan_of(game, name, x, y, **drag).order


def give(game, given, *throws):
    """Gives an order with the faces of its rolls, and returns its events. Red wins the sides' roll-offs.

    A throw is the faces of the next roll, or a dict of them by roller, where the order is left to chance.
    """
    events, throws = list(game.give(given)), list(throws)
    while game.state.asking:
        question = game.state.asking.question
        if not question.roll:
            faces = (question.standing,)
        elif question.roll.roller in SIDES_ROLL:
            faces = SIDES_ROLL[question.roll.roller]
        else:
            assert throws, f"no faces for {question.text}"
            faces = throws[0].pop(question.roll.roller) if isinstance(throws[0], dict) else throws.pop(0)
            throws = [throw for throw in throws if throw != {}]
        events += game.give(Answer(tuple(faces)))
    assert not throws, f"{throws} were not asked for"
    return events


class Movement:
    """Writes and seals both sides' orders, and keeps what came of them. An order may be a `dragged` one."""

    def __init__(self, game, red=(), blue=(), *throws):
        turn, self.events = game.state.clock.turn, []
        while game.state.clock.turn == turn and table_kit.phase(game)[1] == "Orders":
            side, last = table_kit.phase(game)[0], game.state.clock.phase.endswith("second")
            for given in red if side == "red" else blue:
                game.give(given(game) if callable(given) else given)
            self.before = game.state
            self.events = give(game, EndPhase(), *(throws if last else ()))
        self.story = chainmail_kit.story(self.events)

    def track(self, name):
        """Each moment of a unit's motion, with its pose."""
        cues = (cue for event in self.events for cue in event.cues if isinstance(cue, Marched))
        return [
            moment for cue in cues if cue.unit == name for moment in zip(cue.times, cue.track, strict=False)
        ]

    def stopped_at(self, name):
        """The share of the movement that had gone by when a unit came to rest."""
        track = self.track(name)
        return next(time for time, pose in track if pose == track[-1][1])

    def at_the_pause(self, name):
        return next(pose for time, pose in self.track(name) if time == 0.5)

    @property
    def table(self):
        """As it is when all have moved, before any shooting or melee."""
        state = self.before
        for event in self.events:
            if event.headline == "Red and Blue roll off":
                break
            state = changed(state, event.changes)
        return state
