"""A small Chainmail table with creatures on it, and dice that are scripted by what they are for."""

from board.engine.games import REFEREES
from board.engine.movement.drag import Drag
from board.engine.orders import Answer, EndPhase, FightAll, RealDice, Use
from board.engine.visibility import view_of
from board.table.sides import Side
from tests import table_kit
from tests.chainmail_kit import advance, story

MASS, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]
KIND = {"initiative red": 6, "casting": 6, "fear": 6, "loss": 6, "stand": 6, "charge": 6, "tribal feud": 6}
"""Unless a test says otherwise, these dice show 6 and all others 1: spells work, and nobody dies or runs."""


class Table:
    """Each unit is (line, x, y). Red faces up and moves first. Each side has a reserve in a far corner."""

    def __init__(self, red, blue, *pieces, referee=MASS, **options):
        reserve = "2 Armored Foot" if referee.formation.has_ranks else "dagger"
        armies = (
            [table_kit.unit(*(*placed, heading)[:4], referee) for placed in (*units, (reserve, 94, y))]
            for units, heading, y in ((red, 0, 94), (blue, 180, 2))
        )
        usual = {"alignment": "free", "wizard_aim": "measured"} | (
            {"man_morale": "off"} if not referee.formation.has_ranks else {}
        )
        self.game = table_kit.battle(*armies, *pieces, size=(96.0, 96.0), referee=referee, **usual | options)
        self.referee, self.dice, self.choices, self.events = referee, {}, [], []
        self.give(RealDice(True))

    @property
    def state(self):
        return self.game.state

    @property
    def phase(self):
        return self.referee.phase(self.state)

    @property
    def story(self):
        return story(self.game.events).replace(" (real dice)", "")

    def __getitem__(self, name):
        return self.state.units[name]

    def __contains__(self, name):
        return name in self.state.units

    def seen_by(self, side):
        return set(view_of(self.state, Side(side)).units)

    def _faces(self, roll):
        """`dice` maps words in "purpose roller" to one face for all the dice, or to the first few."""
        label = f"{roll.purpose.partition('/')[0]} {roll.roller}"
        faces = next((faces for dice in (self.dice, KIND) for key, faces in dice.items() if key in label), 1)
        count = len(roll.sides)
        return (faces,) * count if isinstance(faces, int) else (*faces, *[1] * count)[:count]

    def give(self, order):
        """A question gets one of `choices` if it offers any, and otherwise its standing answer."""
        self.events = list(self.game.give(order))
        while asking := self.state.asking:
            question = asking.question
            wanted = [
                n for n, choice in enumerate(question.choices) if choice.startswith(tuple(self.choices))
            ]
            values = self._faces(question.roll) if question.roll else (*wanted, question.standing)[:1]
            self.events += self.game.give(Answer(values))
        table_kit.assert_sound(self.game)
        return self

    def to(self, side, name, turn=None):
        for _ in range(80):
            assert not self.state.result, self.story
            if table_kit.phase(self.game) == (side, name) and turn in (None, self.state.clock.turn):
                return self
            self.give(EndPhase())
        raise AssertionError(f"never reached {side} {name}")

    def turn(self, number, side="red"):
        """On to a side's move."""
        return self.to(side, "Move", number)

    def point(self, where):
        return self[where].block.centre if isinstance(where, str) else where

    def use(self, name, power, at=None, to=None):
        return self.give(Use(name, power, self.point(at), to))

    def cast(self, spell, at=None, to=None, by="red-1"):
        return self.to(
            by.partition("-")[0], "Artillery" if self.referee.formation.has_ranks else "Missiles"
        ).use(by, spell, at, to)

    def plan(self, name, where):
        (x, y), (to_x, to_y) = self[name].block.centre, self.point(where)
        return self.phase.drag_rules.drag(self.state, [self[name]], Drag((to_x - x, to_y - y), (to_x, to_y)))

    def drag(self, name, where):
        plan = self.plan(name, where)
        assert plan.order, plan.warning
        return self.give(plan.order)

    def ahead(self, name, inches):
        """Drags a unit straight on, and returns how far up the table it went."""
        x, y = self[name].block.centre
        self.drag(name, (x, y - inches if name.startswith("red") else y + inches))
        return round(y - self[name].block.centre[1], 1)

    def fight(self):
        return self.to("red", "Melee").give(FightAll())

    def pools(self, roller, purpose=""):
        """Those thrown by the last order."""
        rolls = (roll.roll for roll in table_kit.rolls_in(self.events))
        return [
            pool for roll in rolls if roll.roller == roller and purpose in roll.purpose for pool in roll.pools
        ]

    def blow(self, roller):
        """Its dice in the last round of normal combat, and the score that they needed."""
        return [(pool.dice, pool.need) for pool in self.pools(roller, "melee") if hasattr(pool, "need")]

    def odds(self, name="red-1", target="blue-1"):
        """The chance that each unit in a fight loses any figure."""
        loss_odds = self.referee.prospect(self.state, self[name], self[target]).forecast.loss_odds
        return {unit_odds.unit: 1 - unit_odds.losses[0] for unit_odds in loss_odds}

    def powers(self, name):
        """Each with the reason why it can't be used, if there is one."""
        return {power.key: power.why_not for power in self.phase.powers(self.state, self[name])}

    def auras(self, side=None):
        return [aura.label for aura in self.referee.auras(view_of(self.state, side and Side(side)))]


def met(red, blue, *pieces, **options):
    """Red has walked into Blue, front to front."""
    table = Table([(red, 40, 42)], [(blue, 40, 38)], *pieces, **options)
    return (
        table.drag("red-1", "blue-1")
        if not table.referee.formation.has_ranks
        else table.give(advance("red-1", 4))
    )
