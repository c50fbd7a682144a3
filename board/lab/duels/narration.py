"""One duel, fought by the same code as the millions, with real dice and told blow by blow."""

from typing import NamedTuple

import numpy as np

from board.lab.duels.combat import files_and_ranks, morale_need
from board.lab.duels.conditions import GROUNDS, Conditions
from board.lab.duels.dice import SIDES, Dice, Flags, Ints, Places
from board.lab.duels.fight import DuelRun
from board.lab.duels.muster import check_affordable, draw_starts, muster, to_spend
from board.lab.duels.state import Duels
from board.lab.duels.turn import DuelObserver, DuelTurn, HitSource
from board.lab.win_record import WinRecord, derived_seed
from rules import words
from rules.book_of_war.numbers import NUMBERS
from rules.book_of_war.troops import BookOfWarTroop
from rules.grammar import Subject, plural_of, say

MOST_FACES = 40
GROUND_PHRASES = {
    "open": "on open ground",
    "rough": "on rough ground",
    "woods": "in woods",
    "hill": "on a hill",
}


class Sentence(NamedTuple):
    """One line of a duel's story."""

    turn: int
    """0 for what comes before the first turn or after the last."""
    side: int | None
    text: str


class DuelStory(NamedTuple):
    """A duel's narration and its result."""

    sentences: list[Sentence]
    record: WinRecord


class _Throw(NamedTuple):
    faces: list[int]
    need: int = 0

    def __str__(self) -> str:
        more = " ..." if len(self.faces) > MOST_FACES else ""
        return f"[{' '.join(map(str, self.faces[:MOST_FACES]))}{more}]"


class _RealDice(Dice):
    """For a batch of one. Rolls every die, and keeps them for the narrator."""

    def __init__(self, generator: np.random.Generator) -> None:
        super().__init__(generator)
        self.thrown: list[_Throw] = []

    def _throw(self, dice: int, sides: int, need: int = 0) -> Ints:
        faces = self.generator.integers(1, sides + 1, dice, dtype=np.int32)
        if dice:
            self.thrown.append(_Throw(faces.tolist(), need))
        return faces

    def successes(self, dice: Ints, faces: Ints | int) -> Ints:
        need = SIDES + 1 - int(np.max(faces))
        return np.array([(self._throw(int(dice[0]), SIDES, need) >= need).sum()], np.int32)

    def totals(self, number: int, dice: int = 2, sides: int = SIDES) -> Ints:
        return np.array([self._throw(dice, sides).sum() for _ in range(number)], np.int32)


class _Narrator(DuelObserver):
    def __init__(self, dice: _RealDice, names: tuple[str, str]) -> None:
        self.dice = dice
        self.subjects = [Subject(name) for name in names]
        self.sentences: list[Sentence] = []
        self._turn = 0
        self._figures = [0, 0]

    def say(self, side: int | None, template: str, *values: object) -> None:
        """Adds a sentence, whose words in braces agree with the side's unit, as in `rules.grammar`."""
        if side is None:
            text = template.format(*values)
        else:
            subject = self.subjects[side]
            text = f"{subject.name}: {say(subject, template, *values)}"
        self.sentences.append(Sentence(self._turn, side, text))
        self.dice.thrown = []

    def began(self, turn: DuelTurn, duels: Duels) -> None:
        self._turn = int(duels.turns[0]) + 1
        self._figures = [int(unit.figures[0]) for unit in duels.units]
        self.dice.thrown = []

    def moved(self, turn: DuelTurn, duels: Duels, start: Places) -> None:
        positions, side, end = turn.positions, turn.own.side, duels.spot
        before, after = int(positions.gap[start[0]]), int(positions.gap[end[0]])
        shot_from = int(turn.own.plan.shot_from[start[0]])
        if turn.own.troops.has("split-move") and turn.own.plan.to[start[0]] == end[0] and shot_from < after:
            self.say(
                side,
                '{ride} in {}" to shoot from {}", then back to {}".',
                before - shot_from,
                shot_from,
                after,
            )
        elif after < before:
            verb = "{fly}" if turn.own.troops.has("flight") else "{advance}"
            verb = "{teleport}" if turn.own.troops.has("teleport") and not after else verb
            self.say(side, f'{verb} {before - after}", ' + (f'to {after}".' if after else "into contact."))
        self._tell_revealed(turn, start, end)

    def _tell_revealed(self, turn: DuelTurn, start: Places, end: Places) -> None:
        for side, hidden in enumerate(turn.positions.hidden):
            if hidden[start[0]] and not hidden[end[0]]:
                self.say(side, "revealed.")

    def lapped(self, turn: DuelTurn, duels: Duels, where: Flags) -> None:
        if where[0]:
            files = files_and_ranks(turn.units(duels)[0])[0][0]
            self.say(turn.own.side, "{lap} round, to {} files.", files)

    def flanked(self, turn: DuelTurn, where: Flags) -> None:
        if where[0]:
            self.say(turn.enemy.side, "{go} round the pikes' flank, and {take} no strike.")

    def hit(self, turn: DuelTurn, duels: Duels, source: HitSource, hits: Ints, where: Flags | bool) -> None:
        if not np.all(where):
            self.dice.thrown = []
            return
        side, enemy = turn.enemy.side, turn.units(duels)[1]
        left = int(enemy.figures[0])
        lost, self._figures[side] = self._figures[side] - left, left
        marked = left * enemy.health - int(enemy.strength[0])
        losses = words.count(int(hits[0]), "hit") if hits[0] else "no hit"
        losses += f", {words.figures(lost)} lost, {left or 'none'} left" if lost else ""
        losses += f" ({marked} marked)" if marked and hits[0] else ""
        self.say(turn.own.side, source + "{}: {}.", self._rolls(turn, duels, source), losses)

    def _rolls(self, turn: DuelTurn, duels: Duels, source: HitSource) -> str:
        if not (thrown := self.dice.thrown):
            return ""
        if source in (HitSource.BREATH, HitSource.WAND):
            return _aim_and_save(turn, duels, source, thrown)
        first, *later = thrown
        dice = words.dice(len(first.faces))
        if turn.own.troops.solo and first.need == 1:
            text = f" with {dice}, which can't miss"
        else:
            text = f" with {dice}, " + (
                "which can't hit" if first.need > SIDES else f"needing {first.need}+ {first}"
            )
        if source is not HitSource.VOLLEY:
            return text + "".join(f", paralysing on {throw.need}+ {throw}" for throw in later)
        for throw in later:  # the book confirms on a low roll, so the dice are read upside down
            low = _Throw([SIDES + 1 - face for face in throw.faces])
            text += f", confirmed on {SIDES + 1 - throw.need} or less {low}"
        return text

    def tested(self, turn: DuelTurn, duels: Duels, lost: Ints, routed: Flags) -> None:
        left = int(turn.units(duels)[1].figures[0])
        if lost[0] and left:
            self._tell_test(turn, duels, "{test} morale", left // int(lost[0]), routed)
        self.dice.thrown = []

    def frightened(self, turn: DuelTurn, duels: Duels, where: Flags, routed: Flags) -> None:
        if where[0]:
            self._tell_test(turn, duels, "{test} against fear", 0, routed)
        self.dice.thrown = []

    def _tell_test(self, turn: DuelTurn, duels: Duels, what: str, bonus: int, routed: Flags) -> None:
        need = int(np.max(morale_need(turn, duels))) - bonus
        roll = f"needing {need}+ {self.dice.thrown[-1]}" if need > 2 else "and can't fail"
        if routed[0]:
            ending = ": {they} {rout}."
        elif need > 2:
            ending = ": {they} {hold}."
        else:
            ending = "."
        self.say(turn.enemy.side, f"{what}, {roll}{ending}")

    def healed(self, turn: DuelTurn, hits: Ints) -> None:
        if hits[0]:
            self.say(turn.enemy.side, "{regenerate} {}.", words.count(int(hits[0]), "hit"))

    def conjured(self, turn: DuelTurn, duels: Duels, start: Places) -> None:
        positions, end = turn.positions, duels.spot
        if positions.weather[start[0]] != positions.weather[end[0]]:
            self.say(turn.own.side, "{control} the weather, which turns {}.", _sky(turn, end[0], "to "))
        if positions.ground[start[0]] != positions.ground[end[0]]:
            self.say(turn.own.side, "{move} earth, and the ground becomes a hill.")
        self._tell_revealed(turn, start, end)


def _aim_and_save(turn: DuelTurn, duels: Duels, source: HitSource, thrown: list[_Throw]) -> str:
    text, save = "", turn.own.troops.amount("breath") if source is HitSource.BREATH else NUMBERS.wand_save
    if source is HitSource.WAND and (sides := turn.own.bolt_sides[duels.spot[0]]):
        aim, *thrown = thrown
        stray = abs(sum(aim.faces) - sides - 1)
        text = f', {stray}" astray {aim}' if stray else f", dead on {aim}"
    return text + "".join(f", against a save of {save}+ {throw}" for throw in thrown)


def _sky(turn: DuelTurn, spot: int, before_noun: str) -> str:
    weather = turn.positions.weathers[int(turn.positions.weather[spot])]
    return before_noun + weather.name if weather.wet else weather.name


def narrate(first: BookOfWarTroop, second: BookOfWarTroop, conditions: Conditions, seed: int) -> DuelStory:
    pair = first, second
    check_affordable(pair, conditions)
    dice = _RealDice(np.random.default_rng(derived_seed(seed, "story", first.name, second.name)))
    twins = first.name == second.name
    names = ("Red", "Blue") if twins else (first.name, second.name)
    narrator = _Narrator(dice, names)
    budget = int(
        dice.generator.integers(conditions.budget[0], max(conditions.budget[1], conditions.budget[0] + 1))
    )
    fight = DuelRun(pair, conditions._replace(budget=(budget, budget)), dice, narrator)
    starts, counts = draw_starts(fight.matchup.positions, conditions, 1, dice)
    ready = muster(pair, fight.matchup, fight.conditions, starts, counts, dice)
    spent = float(to_spend(pair, np.array(budget)))
    duels = max(ready, key=len)
    for side, troops in enumerate(pair):
        mustered = int(duels.units[side].figures[0])
        many = _several_solos(troops.noun.many) if troops.solo else troops.noun.many
        noun = troops.noun.one if mustered == 1 else many
        narrator.subjects[side] = troops.subject(names[side] if twins else noun, mustered)
    _set_scene(narrator, fight.turns[0], int(starts[counts.argmax()]), spent, duels)
    record = fight.finish(ready)
    if record.draws:
        ending = f"After {fight.matchup.positions.assumed.turn_limit:,} turns it is a draw."
    else:
        ending = f"Victory to {names[record.losses]}."
    return DuelStory([*narrator.sentences, Sentence(0, None, ending)], record)


def _several_solos(name: str) -> str:
    """The plural of a solo's name: "Lords, 9th Level", or "Lords & Griffons"."""
    kinds, comma, rank = name.partition(",")
    return " & ".join(map(plural_of, kinds.split(" & "))) + comma + rank


def _set_scene(narrator: _Narrator, turn: DuelTurn, start: int, budget: float, duels: Duels) -> None:
    positions = turn.positions
    mover, spot = divmod(start, len(positions))
    kind, sky = GROUNDS[positions.ground[spot]], _sky(turn, spot, "")
    if not positions.weathers[positions.weather[spot]].wet:
        sky = f"on a {sky} day"
    else:
        sky = "in a storm" if sky == "storm" else f"in {sky}"
    ground = GROUND_PHRASES.get(kind, f"in a {kind}")
    gap = positions.gap[spot]
    narrator.say(None, f'They meet {ground} {sky}, {gap}" apart, with {budget:g} points each.')
    for side, units in enumerate(duels.units):
        files = int(files_and_ranks(units)[0][0])
        state = ", hidden" if positions.hidden[side][spot] else ""
        if side == mover:
            state += ", to move first"
        shape = f" in {words.count(files, 'file')}" if int(units.figures[0]) > 1 else ""
        narrator.say(side, f"{words.figures(int(units.figures[0]))}{shape}{state}.")
    if marched := int(duels.turns[0]):
        narrator.say(
            None,
            f'After {words.count(marched, "turn")} of marching the gap is {positions.gap[duels.spot[0]]}".',
        )
