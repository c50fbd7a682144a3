"""The table of abilities agrees with the data, and a new monster needs nothing but entries in it."""

from functools import partial

import pytest

from board.bot import BOTS
from board.engine.orders import Refusal, Use
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.files.armies import parse_army
from board.games.chainmail.fantasy.abilities.invisibility import act_openly
from board.games.chainmail.fantasy.catalogue import ABILITIES, CATALOGUE
from board.games.chainmail.hooks import Ability, TableRule
from board.games.chainmail.mass.resolve.losses import hit
from board.games.chainmail.powers import ChainmailPower, PowerTiming, why_busy
from board.games.chainmail.scale import scale_of
from board.table.geometry import Pose
from rules.fantasy.abilities import DICE_RULES, GLOSSARY, AbilityRow, DiceRule
from rules.fantasy.tables import SPELLS
from tests.bot_kit import turns
from tests.fantasy_kit import MASS
from tests.table_kit import battle, go_to, unit

PLAIN_TRAITS = {"conjured", "craven", "lumbering", "mounted", "regenerate", "split_move"}
"""Abilities with no rule of their own: the roster, the combat table or another ability reads them."""


def test_every_ability_in_the_data_has_a_rule_and_every_rule_a_row():
    with_rules = ABILITIES.keys() | DICE_RULES.keys()
    assert with_rules == GLOSSARY.keys() - PLAIN_TRAITS


def test_every_spell_in_the_data_has_a_rule():
    assert CATALOGUE.spells.keys() == SPELLS.keys()


class Wail(ChainmailPower):
    """Kills one figure of the enemy unit that it is aimed at, once a turn."""

    timing = PowerTiming.MISSILES

    def offer(self, state, unit):
        return PowerButton("wail", "Wail", prompts=("Click an enemy.",), why_not=why_busy(state, unit))

    def measure(self, state, unit, use):
        for enemy in state.enemies(unit):
            if enemy.block.centre == use.at:
                return PlannedUse(partial(self.wail, unit, enemy), f"Wail at {enemy.name}")
        raise Refusal("Point at an enemy.")

    def wail(self, unit, enemy, play):
        act_openly(play, unit)
        play.tell(unit.side, f"{unit.name} wails", hit(enemy, 1))
        scale_of(play.state).clear_dead(play, [enemy.id])

    def suggest(self, state, unit):
        for enemy in state.enemies(unit):
            yield Suggestion(Use(unit.id, "wail", enemy.block.centre), "It can't miss", 5.0)


class Gliding(TableRule):
    def speed(self, state, unit):
        return 2.0


class IcyTouch(DiceRule):
    def bonus(self, contact):
        return 2


@pytest.fixture
def banshee(monkeypatch, tmp_path):
    """A monster whose one ability has all three parts: dice, a rule on the table and a power."""
    monkeypatch.setitem(GLOSSARY, "wail", AbilityRow("Wail", (), "Kills a figure a turn, at any range."))
    monkeypatch.setitem(DICE_RULES, "wail", IcyTouch())
    monkeypatch.setitem(ABILITIES, "wail", Ability(table=Gliding(), powers=(Wail(),)))
    (tmp_path / "banshee.csv").write_text(
        "name,move,attack_as,defend_as,points,abilities\nBanshee,3,HF,HF,20,wail\n", encoding="utf-8"
    )
    army = parse_army("rules: chainmail\ntroops: banshee.csv\n1 Banshee", "", folder=tmp_path)
    return army.units[0]


def against_foot(banshee, y):
    red = [banshee._replace(pose=Pose(24.0, y, 0.0))]
    return battle(red, [unit("20 Heavy Foot", 24, 4, 180, MASS)], referee=MASS, weather="off")


@pytest.mark.parametrize("bot", ["captain", "general"])
def test_a_bot_uses_a_new_monsters_power(banshee, bot):
    game = against_foot(banshee, 44.0)
    turns(game, 2, BOTS[bot]())
    assert [event.headline for event in game.events].count("Banshee wails") == 2
    assert game.state.units["blue-1"].figures == 18


def test_a_new_power_has_a_button_and_a_preview(banshee):
    game = against_foot(banshee, 44.0)
    go_to(game, "red", "Missiles")
    phase, state = MASS.phase(game.state), game.state
    assert [button.label for button in phase.powers(state, state.units["red-1"])] == ["Wail"]
    aimed = phase.aiming(state, Use("red-1", "wail", state.units["blue-1"].block.centre))
    assert aimed.note == "Wail at Heavy Foot"
    assert phase.aiming(state, Use("red-1", "wail", (1.0, 1.0))).warning == "Point at an enemy."


def test_a_new_ability_changes_the_move_and_the_dice(banshee):
    game = against_foot(banshee, 9.0)
    assert MASS.pace(game.state, game.state.units["red-1"]).left == 6
    turns(game, 1, BOTS["reckless"]())
    rolls = [rolled.roll for event in game.events for rolled in event.rolls]
    pools = [pool for roll in rolls if roll.roller == "red-1" for pool in roll.pools]
    assert any(("Wail", 2) in [(each.name, each.value) for each in pool.modifiers] for pool in pools)
