"""Small Chainmail tables for tests."""

from board.engine.games import REFEREES
from board.engine.orders import Answer, EndPhase, Move, RealDice
from board.table.march import Go
from tests import table_kit
from tests.table_kit import phase

CHAINMAIL = REFEREES["chainmail"]
RED_FIRST = {"red": (6,), "blue": (1,)}


def unit(line, x, y, heading=0.0):
    return table_kit.unit(line, x, y, heading, CHAINMAIL)


def reserve(side):
    """A unit far from everything, so that the battle outlasts what a test does to the rest."""
    return unit("2 Armored Foot", 94, 94, 0) if side == "red" else unit("2 Armored Foot", 94, 2, 180)


def battle(red, blue, *pieces, **options):
    """At the start of Red's first move on a big table, with every roll waiting for its faces."""
    armies = [*red, reserve("red")], [*blue, reserve("blue")]
    game = table_kit.battle(*armies, *pieces, size=(96.0, 96.0), referee=CHAINMAIL, **options)
    game.give(RealDice(True))
    return game


def play(game, order, *answers):
    """Gives an order, with the faces for each roll and the label of each choice, and returns its events.

    Red wins every initiative and moves first. Any other choice that is not given takes its standing answer.
    """
    events, answers = list(game.give(order)), list(answers)
    while game.state.asking:
        question = game.state.asking.question
        if question.roll and question.roll.purpose == "initiative":
            values = RED_FIRST[question.roll.roller]
        elif question.roll:
            assert answers, f"no faces for {question.text}"
            values = tuple(answers.pop(0))
        else:
            chosen = answers and answers[0] in question.choices
            values = (question.choices.index(answers.pop(0)) if chosen else question.standing,)
        events += game.give(Answer(values))
    assert not answers, f"{answers} were not asked for"
    return events


def end(game, *answers):
    return play(game, EndPhase(), *answers)


def go_to(game, side, name):
    """Ends phases in which nothing is rolled."""
    for _ in range(10):
        if phase(game) == (side, name):
            return
        end(game)
    raise AssertionError(f"never reached {side} {name}")


def next_turn(game):
    turn = game.state.clock.turn
    while game.state.clock.turn == turn:
        end(game)


def advance(name, inches):
    return Move(name, (Go(inches),))


def charge(name):
    return Move(name, (Go(40),), charge=True)


def get(game, name):
    return game.state.units[name]


def place(game, name):
    x, y, heading = get(game, name).block.pose
    return round(x, 2), round(y, 2), round(heading) % 360


def ones(dice):
    return [1] * dice


def story(events):
    return " | ".join(f"{event.headline}: {event.outcome}" for event in events if event.headline)
