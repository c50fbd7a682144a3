"""The log and the refusals speak of a lone figure in the singular, and of a unit of many in the plural."""

import ast
import random
import re
from pathlib import Path

import pytest

import board
import rules
from board.armies.roster import roster_of
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.door import why_not
from board.engine.games import REFEREES, referee_of
from board.engine.orders import Attack, Move, Reform
from board.engine.setting_up import Recruits
from board.engine.visibility import view_of
from board.files.armies import Army
from board.files.own_troops import read_own_troops
from board.files.scenarios import Scenario
from board.games.chainmail.queries import halt_words
from board.table.march import Go
from board.table.sides import Side

SEEDS = 10
NAME = r"(Loner|Throng) \{\w+\}(?: \d+)?"
"""The braces would break any sentence that took a name for part of its template."""
SUBJECT = re.compile(rf"(?:^|[.?] |away, and ){NAME} ([a-z']+)(.*?)(?=[.?] |{NAME}|$)")
EITHER_NUMBER = {"and", "against", "can", "can't", "charged", "could", "may", "must", "will", "would"}
PLURAL_PRONOUN = re.compile(r"\b(they|their)\b", re.IGNORECASE)


def agrees(verb, singular):
    return verb in EITHER_NUMBER or (verb.endswith("s") and not verb.endswith("ss")) == singular


def disagreements(headline, outcome=""):
    """Judged by spelling alone: a singular verb ends in s."""
    for found in SUBJECT.finditer(headline):
        singular = found[1] == "Loner"
        if not agrees(found[2], singular) or (singular and PLURAL_PRONOUN.search(found[3])):
            yield headline
        own_outcome = found.start() == 0 and not found[2].startswith("menace")  # the victim tests for fear
        pronoun = own_outcome and re.match(r"(they|he) ([a-z']+)", outcome)
        if pronoun and ((pronoun[1] == "he") != singular or not agrees(pronoun[2], singular)):
            yield f"{headline}: {outcome}"


def opening(armies, referee, seed=1):
    options = {option.key: "free" for option in referee.options if option.key == "alignment"}
    sides = {side: Army(side.label, referee, tuple(army)) for side, army in zip(Side, armies, strict=True)}
    return Scenario("Lone figures", referee, (36.0, 30.0), sides, options, 5).opening(seed)


def mixed_battle(referee, seed):
    """Each side has three lone figures and a unit of six, of types drawn at random."""
    luck = random.Random(seed)
    roster = [troop for troop in roster_of(referee) if not troop.crew]
    ranked = [troop for troop in roster if not troop.alone]
    armies = []
    for side in Side:
        army = [Recruits(luck.choice(roster), 1, name=f"Loner {{{side}{n}}}") for n in range(3)]
        if ranked and not ranked[0].elbow_room:
            army.append(Recruits(luck.choice(ranked), 6, name=f"Throng {{{side}}}"))
        armies.append(army)
    return Battle(opening(armies, referee, seed))


def refusals(state, luck):
    unit, other = (luck.choice(list(state.units.values())) for _ in range(2))
    orders = Attack(unit.id, other.id), Move(unit.id, (Go(1.0),)), Reform(unit.id, luck.randint(0, 7))
    return filter(None, (why_not(state, order) for order in orders))


def sentences(battle, seed):
    """Each headline with its outcome, each bot's reason, each question, and the refusals of random orders."""
    luck, bots = random.Random(seed), {side: Reckless() for side in Side}
    while not (state := battle.state).result:
        side = state.asking.question.side if state.asking else referee_of(state).acting(state)
        if state.asking:
            yield state.asking.question.text, ""
        elif state.clock.turn and state.units:
            yield from ((refusal, "") for refusal in refusals(state, luck))
        decision = bots[side].decide(view_of(state, side))
        yield decision.why, ""
        battle.give(decision.order)
    yield from ((event.headline, event.outcome) for event in battle.events)


def test_the_sweep_knows_a_disagreement():
    assert list(disagreements("Loner {a} rallies", "they were left alone"))
    assert list(disagreements("Loner {a} are in melee."))
    assert list(disagreements("Loner {a} has used their whole move."))
    assert list(disagreements("Throng {a} charges Loner {b}"))
    assert not list(disagreements("Throng {a} charge Loner {b}", "they hold"))


@pytest.mark.parametrize("rule_set", REFEREES)
def test_whole_battles_agree_in_number(rule_set):
    said = {line for seed in range(SEEDS) for line in sentences(mixed_battle(REFEREES[rule_set], seed), seed)}
    assert sum(bool(SUBJECT.search(headline)) for headline, _ in said) > 50
    assert sorted(wrong for line in said for wrong in disagreements(*line)) == []


OWN_TYPES = {
    "chainmail": "name,like,singular\nHarpies,Ogres,\nMedusae,Ogres,Medusa\n",
    "chainmail-man": "name,like,singular\nHarpies,Ogres,\nMedusae,Ogres,Medusa\n",
    "book-of-war-2023": "name,cost,move,armor,health,alignment,singular\n"
    "Harpies,9,12,4,3,chaotic,\nMedusae,9,12,4,3,chaotic,Medusa\n",
}


@pytest.mark.parametrize("rule_set", OWN_TYPES)
def test_a_lone_figure_of_ones_own_type_takes_its_singular(rule_set, tmp_path):
    (tmp_path / "own.csv").write_text(OWN_TYPES[rule_set], encoding="utf-8")
    warnings = []
    troops = read_own_troops(tmp_path, "own.csv", REFEREES[rule_set], warnings)
    state = opening([[Recruits(troop, 1)] for troop in troops], REFEREES[rule_set])
    assert [state.say(unit, "{name} {charge}") for unit in state.units.values()] == [
        "Harpy charges",
        "Medusa charges",
    ]
    assert warnings == []


@pytest.mark.parametrize(
    ("troop", "reason", "phrase"),
    [
        ("Dragon", "have gone as far as they can", "has gone as far as it can"),
        ("Hero", "are ignoring their orders", "is ignoring his orders"),
        ("Bombard", "are re-forming", "is re-forming"),
        ("Archers", "are demanding their pay", "are demanding their pay"),
    ],
)
def test_the_reason_for_a_halt_agrees_with_the_unit(troop, reason, phrase):
    referee = REFEREES["chainmail"]
    listed = next(listed for listed in referee.roster if listed.name == troop)
    state = opening([[Recruits(listed, 1 if listed.alone else 4)]] * 2, referee)
    assert halt_words(state, state.army(Side.RED)[0], reason) == phrase


SAYERS = "say", "state.say", "play.state.say", "view.say"


def test_no_template_is_built_from_other_text():
    """A name in a template would be read as part of it."""
    files = [path for package in (board, rules) for path in Path(package.__file__).parent.rglob("*.py")]
    sources = {path: text for path in files if "say(" in (text := path.read_text(encoding="utf-8"))}
    built = [
        f"{path.name}:{call.lineno}"
        for path, text in sources.items()
        for call in ast.walk(ast.parse(text))
        if isinstance(call, ast.Call) and ast.unparse(call.func) in SAYERS
        if any(isinstance(part, ast.JoinedStr | ast.BinOp) for part in ast.walk(call.args[1]))
    ]
    assert built == []
