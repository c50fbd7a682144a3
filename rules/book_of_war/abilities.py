"""Abilities. Each is one small class that answers at the points of the rules that concern it.

`ability_hooks.py` names those points. The rules ask all of a troop type's abilities and know none by name.
Those that a player aims, such as a wand or a teleport, are only declared here: `magic.py` has their dice,
and the referee their part on the table.
"""

from functools import cache
from typing import ClassVar

from rules import words
from rules.book_of_war.ability_hooks import BookOfWarAbility, OpposingTroop
from rules.book_of_war.numbers import HERO_SCORES, NUMBERS, Edition, Weather

KINDS = {kind: {kind} for kind in ("fire", "cold", "acid", "poison", "lightning")} | {
    "multi": {"fire", "poison"}
}
"""Each kind of energy, and the immunities that are needed to withstand it."""
MOST = 999


class Mounted(BookOfWarAbility, word="mounted"):
    def about(self, edition: Edition) -> str:
        return "Pays double for hard going, and rolls half its melee dice off open ground or in bad weather."

    def needs_footing(self, edition: Edition) -> bool:
        return True

    def missile_damage(self, damage: int) -> int:
        return NUMBERS.mounted_missile_damage


class Pikes(BookOfWarAbility, word="pikes"):
    def about(self, edition: Edition) -> str:
        text = "On open ground, strikes first at an enemy that charges its front."
        if edition.pike_reach:
            text += f" Reaches {words.inches(edition.pike_reach)}."
        if edition.pikes_need_footing:
            text += " Half dice off open ground or in bad weather."
        return text

    def needs_footing(self, edition: Edition) -> bool:
        return edition.pikes_need_footing


class SplitMove(BookOfWarAbility, word="split-move"):
    def about(self, edition: Edition) -> str:
        return "After up to half a move and a shot, may use the rest of its move."


class NoRainShot(BookOfWarAbility, word="no-rain-shot"):
    def about(self, edition: Edition) -> str:
        return "Can't shoot in rain."

    def spoils_shot(self, weather: Weather) -> bool:
        return weather.wet


class MeleeShot(BookOfWarAbility, word="melee-shot"):
    def about(self, edition: Edition) -> str:
        return "After its melee attack, shoots the same enemy at half dice, if it moved no more than half."


class MoraleBonus(BookOfWarAbility, word="morale", takes="N"):
    label = "Stout hearts"

    def about(self, edition: Edition) -> str:
        return f"{words.signed(self.amount)} to morale."

    def morale(self, weather: Weather) -> int:
        return self.amount


class ShotBonus(BookOfWarAbility, word="shot", takes="N"):
    label = "Good shots"

    def about(self, edition: Edition) -> str:
        return f"{words.signed(self.amount)} to hit with missiles."

    def to_hit(self, weather: Weather, missile: bool) -> int:
        return self.amount * missile


class BigStones(BookOfWarAbility, word="big-stones"):
    def about(self, edition: Edition) -> str:
        return f"{words.signed(NUMBERS.big_stones)} missile damage."

    def missile_damage(self, damage: int) -> int:
        return damage + NUMBERS.big_stones


class DamageBonus(BookOfWarAbility, word="damage-bonus"):
    def about(self, edition: Edition) -> str:
        return "Its melee hits are raised by half, rounded down."

    def melee_hits(self, hits: int) -> int:
        return hits + int(hits * NUMBERS.damage_bonus)


class LightWeakness(BookOfWarAbility, word="light-weakness"):
    def about(self, edition: Edition) -> str:
        return f"{words.signed(NUMBERS.light_weakness)} to hit and to morale in sunny weather."

    def to_hit(self, weather: Weather, missile: bool) -> int:
        return self.morale(weather)

    def morale(self, weather: Weather) -> int:
        return NUMBERS.light_weakness * weather.sunny


class Giant(BookOfWarAbility, word="giant"):
    def about(self, edition: Edition) -> str:
        return f"{words.signed(NUMBERS.giant_dodging)} to hit those who dodge giants."


class GiantDodging(BookOfWarAbility, word="giant-dodging"):
    def about(self, edition: Edition) -> str:
        return f"Giants are at {words.signed(NUMBERS.giant_dodging)} to hit it."

    def to_be_hit(self, attacker: OpposingTroop) -> int:
        return NUMBERS.giant_dodging if attacker.has("giant") else 0


class WoodsCover(BookOfWarAbility, word="woods-cover"):
    def about(self, edition: Edition) -> str:
        return "Hidden while in woods, until it attacks or is found."

    def hides(self, ground: str) -> bool:
        return ground == "woods"


class Invisible(BookOfWarAbility, word="invisible"):
    def about(self, edition: Edition) -> str:
        return "Hidden until it attacks, casts or is found."

    def hides(self, ground: str) -> bool:
        return True


class Detection(BookOfWarAbility, word="detection", takes="N"):
    def about(self, edition: Edition) -> str:
        return f"Finds hidden enemies within {words.inches(self.amount)}."


class Regeneration(BookOfWarAbility, word="regeneration"):
    def about(self, edition: Edition) -> str:
        return "After each enemy turn, heals one marked hit for each figure."

    def heals(self, figures: int) -> int:
        return figures


class Teleport(BookOfWarAbility, word="teleport", takes="N"):
    uses = NUMBERS.teleports

    def about(self, edition: Edition) -> str:
        return f"Once a game, jumps up to {words.inches(self.amount)}. A melee so opened is a rear attack."

    def takes_rear(self, opening: bool) -> bool:
        return opening


class Flight(BookOfWarAbility, word="flight", takes="N"):
    def about(self, edition: Edition) -> str:
        which = "Every melee attack" if self.takes_rear(False) else "A melee so opened"
        return f"Flies {words.inches(self.amount)} over anything. {which} is a rear attack."

    def takes_rear(self, opening: bool) -> bool:
        return opening or self.amount >= NUMBERS.high_flight


class Fear(BookOfWarAbility, word="fear"):
    def about(self, edition: Edition) -> str:
        return "Before its first melee attack on a unit, that unit tests morale with no figures term."


class Breath(BookOfWarAbility, word="breath", takes="KIND N"):
    uses = NUMBERS.breaths

    def about(self, edition: Edition) -> str:
        return (
            f"{NUMBERS.breaths} times a game, before its melee attack: {self.amount} hits on each figure "
            f"in {words.inches(NUMBERS.breath_depth)} of depth. A solo saves on {self.amount}+."
        )


class Immune(BookOfWarAbility, word="immune", takes="KIND"):
    def about(self, edition: Edition) -> str:
        return f"Takes nothing from {words.listed(sorted(KINDS[self.kind]), 'or')}."


class Sweep(BookOfWarAbility, word="sweep", takes="N"):
    def about(self, edition: Edition) -> str:
        return f"Rolls {words.dice(self.amount)} in melee against troops of health {NUMBERS.sweep_health}."

    def melee_dice(self, dice: int, target: OpposingTroop) -> int:
        return self.amount if target.health <= NUMBERS.sweep_health and not target.solo else dice


class MissileWard(BookOfWarAbility, word="missile-ward"):
    proof = "are warded against such light missiles"

    def about(self, edition: Edition) -> str:
        return f"Can't be shot by troops whose damage is {NUMBERS.ward_damage}."

    def wards_off(self, attacker: OpposingTroop, missile: bool) -> bool:
        return missile and attacker.damage <= NUMBERS.ward_damage and not attacker.solo


class SilverToHit(BookOfWarAbility, word="silver-to-hit"):
    least_health: ClassVar[int] = NUMBERS.silver_health
    proof = f"need silver to hit, or troops of health {least_health} or more"

    def about(self, edition: Edition) -> str:
        return f"Takes no hits from troops of health under {self.least_health}, unless they have this too."

    def wards_off(self, attacker: OpposingTroop, missile: bool) -> bool:
        return attacker.health < self.least_health and not (attacker.solo or attacker.has(self.word))


class MagicToHit(SilverToHit, word="magic-to-hit"):
    least_health = NUMBERS.magic_health
    proof = f"need magic to hit, or troops of health {least_health} or more"


class NoMoraleTest(BookOfWarAbility, word="fearless"):
    fearless = True

    def about(self, edition: Edition) -> str:
        return "Never tests morale."


class Undead(NoMoraleTest, word="undead"):
    def about(self, edition: Edition) -> str:
        return "Never tests morale, and ignores the death spell."


class Paralysis(BookOfWarAbility, word="paralysis"):
    def about(self, edition: Edition) -> str:
        return (
            "A melee hit removes a whole figure if a d6 makes half its health, and any hit kills a solo. "
            f"Rolls {NUMBERS.paralysis_solo_dice} times the dice at a solo of health "
            f"{NUMBERS.paralysis_solo_health}. Elves are immune."
        )

    def melee_dice(self, dice: int, target: OpposingTroop) -> int:
        frail = target.solo and target.health <= NUMBERS.paralysis_solo_health
        return dice * NUMBERS.paralysis_solo_dice if frail and not target.elven else dice


class Elf(BookOfWarAbility, word="elf"):
    def about(self, edition: Edition) -> str:
        return "Immune to paralysis."


class AttacksARound(BookOfWarAbility, word="blows", takes="N"):
    """A hero's attacks in a round of D&D, where he has more than one."""

    def about(self, edition: Edition) -> str:
        attacks = f"{words.count(self.amount, 'attack')} a round"
        if not edition.solos_roll:
            return f"{attacks}. It makes no difference in this edition."
        return f"{attacks}, so as a solo it hits on {hero_score(self.amount)}+."


def hero_score(blows: int) -> int:
    """What a 2011 hero's die needs, given his attacks a round."""
    return HERO_SCORES[min(blows, max(HERO_SCORES))]


class Wand(BookOfWarAbility, word="wand"):
    def about(self, edition: Edition) -> str:
        return (
            f"{NUMBERS.wand_bolts} lightning bolts a turn, out to {words.inches(NUMBERS.wand_range)}. "
            f"Each that lands deals {NUMBERS.wand_hits} hits to one figure."
        )


class Spells(BookOfWarAbility, word="spells", takes="N"):
    @property
    def uses(self) -> int:
        return self.amount

    def about(self, edition: Edition) -> str:
        return f"{words.count(self.amount, 'spell')} a game, one a turn: death, control weather, move earth."


class WeatherControl(BookOfWarAbility, word="weather-control"):
    uses = NUMBERS.weather_controls

    def about(self, edition: Edition) -> str:
        return "Controls the weather once a game."


ABILITIES: dict[str, type[BookOfWarAbility]] = {
    ability.word: ability
    for ability in (
        Mounted,
        Pikes,
        SplitMove,
        NoRainShot,
        MeleeShot,
        MoraleBonus,
        ShotBonus,
        BigStones,
        DamageBonus,
        LightWeakness,
        Giant,
        GiantDodging,
        WoodsCover,
        Invisible,
        Detection,
        Regeneration,
        Teleport,
        Flight,
        Fear,
        Breath,
        Immune,
        Sweep,
        MissileWard,
        SilverToHit,
        MagicToHit,
        NoMoraleTest,
        Undead,
        Paralysis,
        Elf,
        AttacksARound,
        Wand,
        Spells,
        WeatherControl,
    )
}
"""Every ability, by the word that a roster uses for it."""


@cache
def parse(text: str) -> tuple[BookOfWarAbility, ...]:
    """Reads a roster's cell, such as "flight 24; breath fire 10". Raises ValueError in a player's words."""
    found = tuple(dict.fromkeys(_one(*part.split()) for part in text.lower().split(";") if part.strip()))
    once = [ability.word for ability in found if not isinstance(ability, Immune)]
    if twice := next((word for word in once if once.count(word) > 1), None):
        raise ValueError(f'the ability "{twice}" is given twice')
    return found


def _one(word: str, *rest: str) -> BookOfWarAbility:
    if word not in ABILITIES:
        raise ValueError(f'unknown ability "{word[:40]}". The abilities are {words.listed(list(ABILITIES))}')
    ability = ABILITIES[word]
    if len(rest) != len(ability.takes):
        raise ValueError(f'the ability {word} is written "{" ".join([word, *ability.takes])}"')
    given = dict(zip(ability.takes, rest, strict=True))
    kind, amount = given.get("KIND", ""), given.get("N", "0")
    if kind and kind not in KINDS:
        raise ValueError(f'unknown kind "{kind[:40]}" for {word}. The kinds are {words.listed(list(KINDS))}')
    if "N" in given and not (amount.isdecimal() and len(amount) < 9 and 1 <= int(amount) <= MOST):
        raise ValueError(f'{word} needs a whole number from 1 to {MOST}, not "{amount[:40]}"')
    return ability(kind, int(amount))
