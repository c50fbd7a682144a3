"""The conversion's rules that its worked cases don't reach."""

import pytest

from board.engine.games import REFEREES
from board.engine.referee import Matchup
from rules.conversion.worksheet import RuleSource
from rules.fantasy.creatures import CREATURES
from tests.conversion_kit import WORKED_CASES, abilities, conversions, converted, numbers

GRIFFON = 'riding a fighting Griffon: AC 3, MV 12"/30", HD 7, #AT 1, D 1-6'


@pytest.mark.parametrize(
    ("armor_class", "armor", "usual_move"),
    [
        ("9", 3, 12),
        ("8", 3, 12),
        ("8 (leather)", 4, 12),
        ("7", 4, 12),
        ("4", 5, 9),
        ("0", 6, 6),
        ("-3", 7, 6),
    ],
)
def test_armor_goes_by_bands_and_a_missing_move_by_armor(armor_class, armor, usual_move):
    ((sheet, troop),) = conversions(f"Guard: HD 1, AC {armor_class}")
    assert (troop.armor, troop.move) == (armor, usual_move)
    assert f'move {usual_move}", since the block gives none' in sheet.assumed


@pytest.mark.parametrize(
    ("fields", "attacks", "damage"),
    [
        ("D 1d6+2", 1, 1),
        ("D 1d6+4", 1, 1),
        ("D 2d6+2", 1, 2),
        ("D 1d12", 1, 1),
        ("D 2d8", 1, 2),
        ("D 3-18", 1, 3),
        ("#AT 3/2, D 1d8", 1, 1),
        ("#AT 2/1, D 1d8", 2, 1),
        ("#AT 3, D 1-2/1-2/1-4", 1, 1),
        ("#AT 3, D 1-8/1-8/1-8", 3, 1),
        ("#AT 3, D 1-4/1-6/1-8", 3, 1),
        ("#AT 2 hooves/1 bite, D 1-6/1-4", 2, 1),
        ("#AT 2 horns/1 bite, D 1-6/1-6/1-4", 3, 1),
        ("#At 2 claws/1 bite or breath/1 tail, Dam 1d6/1d6/2d10 or breath/1d6", 3, 1),
        ("Att 1 × bow (1d6) or 1 × maul (2d8)", 1, 2),
        ("#AT 1 sling or 1 maul, D 1-4 or 2-16", 1, 2),
        ("Att [2 × claw (1d4), 1 × bite (3d8)] or breath", 2, 1),
    ],
)
def test_attacks_and_damage(fields, attacks, damage):
    assert numbers(converted(f"Beast: HD 3, AC 5, MV 9, {fields}"))[3:] == (attacks, damage)


@pytest.mark.parametrize(
    ("weapon", "rate", "reach"),
    [
        ("bow", 2, 15),
        ("short bow, on light horse", 2, 18),
        ("sling", 2, 18),
        ("long bows", 2, 21),
        ("crossbow", 1, 18),
        ("heavy crossbow", 1, 24),
        ("SA hurls rocks", 1, 20),
    ],
)
def test_missiles(weapon, rate, reach):
    troop = converted(f"Guard: HD 1, AC 7, MV 12, {weapon}")
    assert (troop.rate, troop.range) == (rate, reach)


@pytest.mark.parametrize(
    ("rank", "solo_in_2011", "solo_in_2023"),
    [
        ("HD 11", False, False),
        ("HD 12", True, True),
        ("F8", False, False),
        ("F9", False, True),
        ("Cleric 10", True, True),
        ("MU 10", False, False),
        ("MU 11", True, True),
        ("HD 10, Solo: yes", True, True),
        ("HD 15, Solo: no", False, False),
    ],
)
def test_who_is_a_solo(rank, solo_in_2011, solo_in_2023):
    text = f"Subject: {rank}, AC 2"
    assert (converted(text, "book-of-war").solo, converted(text).solo) == (solo_in_2011, solo_in_2023)


@pytest.mark.parametrize(
    ("dice", "in_2011", "in_2023"), [(15, 1, 1), (16, 1, 2), (20, 2, 2), (25, 2, 2), (26, 2, 3)]
)
def test_a_solos_health(dice, in_2011, in_2023):
    text = f"Hulk: HD {dice}, AC 2"
    assert (converted(text, "book-of-war").health, converted(text).health) == (in_2011, in_2023)


@pytest.mark.parametrize(("attacks", "score"), [(1, 5), (2, 3), (3, 2), (4, 1)])
def test_a_2011_heros_score_goes_by_its_attacks(attacks, score):
    hero = converted(f"Hulk: HD 12, AC 2, #AT {attacks}, D 1-8", "book-of-war")
    assert (hero.attacks, hero.solo_score) == (1, score)


def test_the_authors_lords_come_out_as_he_has_them():
    lord, flier = converted("Baron: Fighter 9"), converted(f"Baron: Fighter 9, {GRIFFON}")
    assert (numbers(lord), abilities(lord), lord.base) == ((1, 7, 9, 1, 1), {"sweep 2"}, 0.25)
    assert (numbers(flier), abilities(flier), flier.base) == ((2, 6, 12, 2, 1), {"sweep 2", "flight 30"}, 0.5)
    assert not converted("Bishop: Cleric 12, AC 2").has("sweep")


def test_a_rider_is_never_weaker_for_his_horse():
    assert converted("Knight: F6, AC 2, on light horse").health == 6
    assert converted("Knight: F6, AC 2, on light horse", "book-of-war").health == 8


@pytest.mark.parametrize(
    ("says", "gets"),
    [
        ("-1 to hit in daylight", "light-weakness"),
        ("+2 to morale", "morale 2"),
        ("hides in woods", "woods-cover"),
        ("invisible", "invisible"),
        ("sees invisible", "detection 12"),
        ("senses hidden foes within 240'", "detection 24"),
        ("dimension door", "teleport 36"),
        ("immune to fire, cold and poison", "immune fire; immune cold; immune poison"),
        ("breathes frost", "breath cold 3"),
        ("causes fear", "fear"),
        ("immune to fear", "fearless"),
        ("pikes", "pikes"),
        ("hit only by silver or magic weapons", "silver-to-hit"),
        ("+1 or better weapon to hit", "magic-to-hit"),
        ("only harmed by magical weapons", "magic-to-hit"),
        ("paralysis", "paralysis"),
        ("flies 180'", "flight 18"),
        ("immune to paralysis", ""),
        ("cannot regenerate", ""),
        ("turns undead", ""),
        ("breathes water", ""),
        ("silver dagger", ""),
        ("surprised only on a 1", ""),
    ],
)
def test_a_special_earns_its_ability_or_is_listed_as_left_out(says, gets):
    ((sheet, troop),) = conversions(f"Thing: HD 3, AC 5, MV 9, #AT 1, D 1-4; Special: {says}")
    assert abilities(troop) == set(filter(None, gets.split("; ")))
    assert sheet.left_out == ([] if gets else [says])


@pytest.mark.parametrize(
    ("name", "gets"),
    [
        ("Giant, Hill", "giant"),
        ("Giant Rat", ""),
        ("Ogre Chief", "giant"),
        ("Gnomes", "giant-dodging"),
        ("Berserkers", "fearless"),
        ("Ghoul", "fearless; undead; paralysis"),
        ("Dragon Cultist", ""),
        ("White Dragon", "fear; detection 15; breath cold 9"),
    ],
)
def test_a_name_may_earn_an_ability(name, gets):
    assert abilities(converted(f"{name}: HD 2, AC 5")) == set(filter(None, gets.split("; ")))


@pytest.mark.parametrize(
    ("written", "alignment"),
    [
        ("CE", "chaotic"),
        ("LE", "chaotic"),
        ("CG", "lawful"),
        ("L", "lawful"),
        ("Chaos", "chaotic"),
        ("N", "neutral"),
    ],
)
def test_good_is_lawful_and_evil_chaotic(written, alignment):
    assert converted(f"Thing: HD 1, AC 5, AL {written}").alignment == alignment


@pytest.mark.parametrize(
    ("rank", "base"), [("HD 1", 0.75), ("F5", 0.75), ("HD 3", 1), ("HD 4", 1.5), ("HD 12", 0.5)]
)
def test_bases(rank, base):
    assert converted(f"Thing: {rank}, AC 5").base == base


def test_every_number_has_its_rule_and_its_mark():
    ((sheet, _),) = conversions(WORKED_CASES[4])
    marks = {column: sheet.reasons[column][0].source for column in ("health", "armor", "attacks", "damage")}
    assert list(marks.values()) == [
        RuleSource.AUTHOR,
        RuleSource.FITTED,
        RuleSource.FITTED,
        RuleSource.RULING,
    ]


@pytest.mark.parametrize(
    ("case", "strikes_as", "hit_rule", "charge", "points"),
    [
        (2, "LF", "normal", 9, 1),
        (4, "HF", "cumulative", 12, 4 * 2 * 2),
        (12, "MH", "cumulative", 24, 5 * 4 * 2),
        (14, "HH", "simultaneous", 18, 3 * 5),
        (16, "AF", "simultaneous", 12, 12 * 2.5 * 2),
        (17, "AF", "cumulative", 12, 100),
    ],
)
def test_chainmails_hits_charge_and_points(case, strikes_as, hit_rule, charge, points):
    troop = converted(WORKED_CASES[case - 1], "chainmail")
    traits = troop.creature_traits
    assert (traits.attack_as, traits.hit_rule, troop.charge, troop.cost) == (
        strikes_as,
        hit_rule,
        charge,
        points,
    )


def test_light_foot_of_two_dice_strike_as_heavy():
    troop = converted("Ape: HD 2, AC 7, MV 9", "chainmail")
    assert (troop.creature_traits.attack_as, troop.melee_class.value) == ("HF", "LF")


@pytest.mark.parametrize(
    ("name", "listed"), [("Ogre", "Ogres"), ("Trolls", "True Troll"), ("Werewolf", "Werewolves")]
)
def test_a_creature_that_chainmail_lists_keeps_its_line(name, listed):
    troop, book = converted(f"{name}: HD 4+1, AC 5, MV 9", "chainmail"), CREATURES[listed]
    assert (troop.cost, troop.creature_traits.figures) == (book.cost, book.creature_traits.figures)
    assert troop.creature_traits.abilities == book.creature_traits.abilities


def test_what_needs_silver_is_safe_from_men_but_not_from_a_hero():
    referee = REFEREES["chainmail"]
    rats = converted("Moon Rat: HD 3, AC 7, MV 12, Special: silver to hit", "chainmail")
    men = next(troop for troop in referee.roster if troop.name == "Heavy Foot")

    def chance_of_a_loss(troop, figures):
        return 1 - referee.odds(Matchup((troop, figures), (rats, 1), None)).loss_odds[0].losses[0]

    assert (rats.creature_traits.row, chance_of_a_loss(men, 20)) == ("", 0)
    assert chance_of_a_loss(CREATURES["Super Hero"], 1) > 0
