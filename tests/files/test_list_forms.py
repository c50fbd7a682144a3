"""Army lists as players post them and keep them in sheets.

Each total is worked from the books' prices for one figure:

2011       Pikemen 5, Crossbows 5, Archers 7, Light Infantry 4, Medium Infantry 5, Heavy Cavalry 20
2023       Pikemen 5, Crossbows 6, Orc Archers 5, Dwarf Elite Foot 25, Ogres 20, Red Dragon 80,
           Lord 50 (12th level 65), Wizard 90
Chainmail  light foot 1, heavy foot 2, armored foot 2.5, light horse 3, heavy horse 5; pike 1, bow 3,
           longbow 4, crossbow 1.5; Orcs 2, Hero 20, Wizard 100, Dragon 100, a magic item 10,
           light catapult 15 and 4 crew
"""

import json

import pytest

from board.cli import main
from board.files.armies import parse_army
from board.files.army_text import army_text
from board.table.errors import BadInput

OLD, NEW, MASS, MAN = "book-of-war", "book-of-war-2023", "chainmail", "chainmail-man"


def read(text, rules=OLD):
    return parse_army(f"rules: {rules}\n{text}", "unnamed")


def sizes(army):
    return [unit.figures for unit in army.units]


def forms(text):
    return text.strip().split("\n")


TWELVE_PIKEMEN = forms("""
12 Pikemen (60 pts)
12 Pikemen (60pts)
12 Pikemen [60 pts]
12 Pikemen [60]
12 Pikemen (60)
12 Pikemen {60 points}
12 Pikemen - 60 pts
12 Pikemen – 60
12 Pikemen—60 Points
12 Pikemen -> 60
12 Pikemen = 60
12 Pikemen: 60 pts.
12 Pikemen, 60 points
12 Pikemen 60pts
12 Pikemen 60p
12 Pikemen ........ 60
12 Pikemen @ 5
12 Pikemen @5 = 60
12 Pikemen @ 5 pts each = 60 pts
12 Pikemen at 5 points each
12 Pikemen for 60 points
12 Pikemen x 5 pts = 60
12 Pikemen x 5 = 60
Pikemen 12 x 5 = 60
12 x Pikemen (5) = 60
12 Pikemen with pikes
The Guard (12 Pikemen)
The Guard, 12 Pikemen
12 Pikemen (5 pts/fig)
12 Pikemen (5 each, 60 total)
12 Pikemen (cost: 60)
12 Pikemen (6 files, 60 pts)
60 pts - 12 Pikemen
60 pts: 12 Pikemen
[60 pts] 12 Pikemen
12\tPikemen\t60
Pikemen\t12\t60
Pikemen,12
Pikemen,12,60
Pikemen 12
Pikemen: 12
Pikemen - 12
Pikemen (12)
Pikemen [12]
Pikemen (x12)
Pikemen 12x
Pikemen x 12
Pikemen *12
Pikemen x12 (60 pts)
Pikemen x12 - 60
Pikemen (12) - 60 pts
Pikemen (12 figures)
Pikemen, 12 figs, 60 pts
Pikemen, 12 strong
Pikemen | 12 | 60
12 - Pikemen
12: Pikemen
12) Pikemen
(12) Pikemen
12 figures of Pikemen
12 figs Pikemen
Twelve pikemen
A unit of 12 Pikemen
One unit of twelve pikemen.
1 unit of Pikemen (12 figures)
1x12 Pikemen
1. 12 Pikemen
1) 12 Pikemen
(1) 12 Pikemen
1) Pikemen x12
1 - 12 Pikemen
a) 12 Pikemen
iv. 12 Pikemen
#1 12 Pikemen
#1: Pikemen x12
Unit 1: 12 Pikemen
Left wing: 12 Pikemen
The Guard: 12 Pikemen
The Guard - 12 Pikemen (60 pts)
"The Guard" 12 Pikemen
+ 12 Pikemen
> - 12 Pikemen
● 12 Pikemen
- [x] 12 Pikemen
**12 Pikemen**
12 **Pikemen** (60 pts)
12 *Pikemen*
_12 Pikemen_
`12 Pikemen`
[b]12 Pikemen[/b] - 60 pts
[*][color=#ff0000]12 Pikemen[/color]
[list=1][*]12 Pikemen[/list]
[size=4][u]12 Pikemen[/u][/size]
<li>12 <b>Pikemen</b></li>
12 Pikemen // the centre
12 Pikemen in 2 ranks
12 Pikemen, 2 deep
12 Pikemen, frontage 6
12 Pike
""")


@pytest.mark.parametrize("line", TWELVE_PIKEMEN)
def test_one_unit_of_twelve_pikemen(line):
    army = read(line)
    assert ([unit.troop.name for unit in army.units], sizes(army), army.warnings) == (["Pikemen"], [12], ())


@pytest.mark.parametrize(
    "line",
    forms("""
2 units of 8 Pikemen
2 units of 8 Pikemen (80 pts)
2 units of 8 Pikemen (40 pts each)
Two units of eight pikemen
2 blocks of 8 pikes
2 companies of 8 Pikemen
2 units of Pikemen, 8 figures each
2 units of Pikemen (8)
2 units Pikemen x8
2x Pikemen (8 figures)
2 × 8 Pikemen = 80
2*8 Pikemen
Pikemen 2x8
Pikemen: 2 x 8
Pikemen (2 units of 8)
Pikemen, 2 units, 8 figures each
8 Pikemen x2
8 Pikemen (2 units)
"""),
)
def test_two_units_of_eight(line):
    army = read(line)
    assert (sizes(army), army.points, army.warnings) == ([8, 8], 80, ())


LEVIES = [
    "The Levy (200 pts)\n[list]\n[*]12 Pikemen (60 pts)\n[*]8 Crossbows - 40 pts\n[/list]\nTotal: 100 pts",
    "The Levy\nFoot:\n12 Pikemen\n8 Crossbows\nTotal: 100",
    "**The Levy**\n\n**Core**\n* 12 Pikemen\n\n**The rest**\n* 8 Crossbows\n\n**Total: 100/200 points**",
    "[b]The Levy[/b] - 100 points\n[list][*]12 Pikemen[*]8 Crossbows[/list]\n[i]100 points[/i]",
    "The Levy\n========\nINFANTRY\n1) Pikemen x12\nMissile troops\n2) Crossbows x8\n-----\nTOTAL = 100",
    "++ The Levy ++\n+ Foot +\nPikemen [12]\nCrossbows: 8\n++ Total: [100 pts] ++",
    "Army: The Levy\nPoints: 200\n12 Pikemen\n8 Crossbows\nPoints: 100",
    "[b]Name:[/b] The Levy\n[b]Budget:[/b] 1,000 pts\n12 Pikemen\n8 Crossbows",
    "The Levy\nFoot (60 pts)\n12 Pikemen\nMissiles (40 pts)\n8 Crossbows\nGrand total: 20 figs, 100 pts",
    "The Levy\nPikemen:\n12 Pikemen\nSubtotal: 60\nCrossbows\n8 Crossbows\nSubtotal 40\nTotal 100",
    "The Levy\n200 points\n## Foot\n12 Pikemen\n--- Shot ---\n8 Crossbows",
    "The Levy<br>12 Pikemen<br>8 Crossbows",
]


@pytest.mark.parametrize("text", LEVIES)
def test_a_post_with_its_title_headings_and_totals(text):
    army = read(text)
    assert (army.name, sizes(army), army.points, army.warnings) == ("The Levy", [12, 8], 100, ())


SHEETS = [
    "Unit,Qty,Points\nPikemen,12,60\nCrossbows,8,40",
    "Troop Type;No. of figures;Cost each;Total\nPikemen;12;5;60\nCrossbows;8;5,0;40\nTotal;20;;100",
    "Name\tCount\nPikemen\t12\nCrossbows\t8",
    "#,Unit,Models\n1,Pikemen,12\n2,Crossbows,8",
    "#,Unit\n12,Pikemen\n8,Crossbows",
    "No.,Type,Figures\n1,Pikemen,12\n2,Crossbows,8",
    "Unit,Type,Size\nThe Guard,Pikemen,12\nThe Watch,Crossbows,8",
    "Unit,Type,Figures\n1,Pikemen,12\n2,Crossbows,8",
    "Qty,Type,Figures,Notes\n1,Pikemen,12,\n1,Crossbows,8,",
    "Unit,Points\n12 Pikemen,60\n8 Crossbows,40\n,\nTotal,100",
    "Unit,Qty\nFoot,\nPikemen,12x\nMissiles,\nCrossbows,8 figs",
    "My army\n\n| Unit | Figs | Pts |\n|:--|--:|--:|\n| **Pikemen** | 12 | 60 |\n| Crossbows | 8 | 40 |\n"
    "| **Total** | | **100** |",
    "Unit | Figures\n--- | ---\nPikemen | 12\nCrossbows | 8\n\nTotal: 100 pts",
    "[table]\n[tr][th]Unit[/th][th]Qty[/th][/tr]\n[tr]\n[td]Pikemen[/td]\n[td]12[/td]\n[/tr]\n"
    "[tr][td]Crossbows[/td][td]8[/td][/tr]\n[/table]",
]


@pytest.mark.parametrize("text", SHEETS)
def test_a_table_with_any_usual_columns(text):
    army = read(text)
    assert (sizes(army), army.points, army.warnings) == ([12, 8], 100, ())


@pytest.mark.parametrize(
    ("rules", "text", "figures", "points"),
    [
        (OLD, "Qty,Type,Figures,Points\n3,Pikemen,10,150", [10] * 3, 150),
        (OLD, "Type,Figures,Units,Points\nPikemen,12,3,180", [12] * 3, 180),
        (OLD, "Type,Qty,Units\nPikemen,12,2", [12] * 2, 120),
        (OLD, "Unit,Size\nPikemen,2 x 8", [8, 8], 80),
        (OLD, "10 light crossbows\n4 Hvy Cav\n5 Infantry, Light\n2 x-bows", [10, 4, 5, 2], 50 + 80 + 20 + 10),
        (OLD, "Cavalry (Heavy) x3\n10 light infantry with bows", [3, 10], 60 + 70),
        (NEW, "4 elite dwarves\n2 Dwarven Elite Infantry", [4, 2], 150),
        (NEW, "10 Orcs with bows\n10 orc bowmen", [10, 10], 100),
        (NEW, "Red Dragon (80 pts)\nA red dragon\nOgres x3 [60]", [1, 1, 3], 220),
        (NEW, "1) Wizard\n2) Lord\n3) Red Dragon", [1, 1, 1], 220),
        (NEW, "Lord (level 12) - 65 pts\nLord (12)\nLevel 12 Lord", [1, 1, 1], 195),
        (NEW, "12 Pikemen (led by Lord, 12th Level) - 125 pts", [12], 125),
        (NEW, "12 Pikemen with a lord\n12 Pikemen, led by lord (12)", [12, 12], 110 + 125),
        (NEW, "Type,Figures,Leader\nPikemen,12,Lord\nPikemen,10,none", [12, 10], 160),
        (NEW, "Solos:\nGeneral: Lord\n**Wizard**\nMonsters\n2 Ogres", [1, 1, 2], 180),
        (MASS, "Heroes:\n1 Hero\nWizards:\n1 Wizard\nDragons:\n1 Dragon", [1, 1, 1], 220),
        (MASS, "Heroes\nHero\nWizard\n10 Orcs", [1, 1, 10], 140),
        (MASS, "10 Orcs with bows\n10 Orcs w/ bows\n10 Orcs (bows)\n10 orc archers", [10] * 4, 200),
        (MASS, "10 Heavy Foot, crossbows", [10], 35),
        (MASS, "The Levy\nFoot:\n10 Heavy Foot", [10], 20),
        (MASS, "10 Armored Foot armed with longbows (65 pts)", [10], 65),
        (MASS, "10 light foot with pikes\n4 light cavalry with bows", [10, 4], 20 + 24),
        (MASS, "3 Crossbowmen (7.5 pts)\n3 Crossbowmen - 7,5 pts\n3 Armoured Foot [7½]", [3] * 3, 22.5),
        (MASS, "Hero with a magic sword and magic armour (40 pts)", [1], 40),
        (MASS, "Wizard: lightning, haste\nWizard (fireball) 100 pts", [1, 1], 200),
        (MASS, "Light Catapult\n2 Light Catapults with 3 crew (36 pts)", [4, 3, 3], 19 + 36),
        (MASS, 'type,figures,options\nWizard,1,"lightning, haste"\nOrcs,10,bows', [1, 10], 150),
        (MASS, "Type,Figures,Weapon\nHeavy Foot,10,crossbow\nHeavy Foot,10,-", [10, 10], 55),
        (MAN, "Knights:\n4 x lance, plate, heavy horse\nArchers:\n4 x longbow", [4, 4], 20 + 20),
        (MAN, "type,figures,armour,shield,horse\nsword,6,plate,yes,heavy", [6], 30),
        (MAN, "Qty,Weapon,Armor,Shield,Mounted\n2,lance,plate,y,x\n3,sword,plate,yes,no", [2, 3], 10 + 7.5),
        (MAN, "1. 6 swordsmen in plate with shields (15 pts)\n2. Hero", [6, 1], 35),
        (MAN, "4 x lance (plate, shield, horse) - 20 pts", [4], 20),
        (MAN, "4 men with sword, plate & shield", [4], 10),
        (MAN, "Sir Kay: sword, plate/shield\nTwo-handed sword, plate", [1, 1], 5),
    ],
)
def test_each_games_own_forms(rules, text, figures, points):
    army = read(text, rules)
    assert (sizes(army), army.points, army.input_warnings) == (figures, points, ())
    assert parse_army(army_text(army), "again").units == army.units


def test_a_label_names_its_unit_and_ranks_give_its_files():
    guard, wing = read("The Guard: 12 Pikemen, 3 ranks\nLeft wing: 8 Archers").units
    assert (guard.name, guard.files, wing.name) == ("The Guard", 4, None)


@pytest.mark.parametrize(
    ("rules", "text", "figures", "warning"),
    [
        (OLD, "12 Pikemen (65 pts)", [12], "Line 2: the cost is given as 65, but is 60 points."),
        (OLD, "12 Pikemen (6)", [12], '"6" is not used'),
        (OLD, "12 Pikemen\nTotal: 70", [12], '"Total: 70" differs from our 60 points'),
        (OLD, "Foot (70 pts)\n12 Pikemen\nHorse:\n1 Knight", [12, 1], "differs from our 60 points"),
        (OLD, "The Levy (50 pts)\n12 Pikemen", [12], "10 over its budget of 50"),
        (OLD, "12 Pikemen\nAny advice welcome!", [12], '"Any advice welcome!" is not a unit'),
        (OLD, "12 Pikemen\nAuthor: Ann", [12], '"Author: Ann" is not used'),
        (OLD, "12 Pikemen (veterans)", [12], '"veterans" is not used'),
        (OLD, "Archers\n12 Pikemen", [12], '"Archers" has no number'),
        (OLD, "12 Pikemen\n#8 Archers", [12], '"#8 Archers" is taken for a comment'),
        (OLD, "12 Pikemen\n#2 x 8 Archers", [12], "is taken for a comment"),
        (OLD, "12 Pikemen\n~~8 Archers~~\n", [12], "struck out"),
        (OLD, "12 swordsmen", [12], "Medium Infantry"),
        (OLD, "Unit,Qty,Painted\nPikemen,12,yes", [12], 'The column "Painted" is not used'),
        (OLD, "Type,Unit,Qty\nInfantry,Pikemen,12", [12], 'The column "Type" is not used'),
        (OLD, "Type,Figures,Armor\nPikemen,12,4", [12], '"4" is not used'),
        (OLD, "Unit,Qty,Pts\nPikemen,12,72", [12], "given as 72"),
        (OLD, "Unit,Qty,Pts\nPikemen,12,60\nTotal,12,72", [12], "differs from our 60"),
        (OLD, "Unit,Qty\nPikemen,12\nArchers,0", [12], "a count of 0"),
        (OLD, "Type,Number,Figures\nPikemen,2,10\nArchers,3,8", [10, 8], 'The column "Number" is not used'),
        (OLD, "Pikemen x12\nPoints: 70", [12], "differs from our 60"),
        (MAN, "The Garrison\n4 x spear", [4], "taken for the title"),
        (MASS, "Mongols\nHorse:\n6 Light Horse", [6], '"Mongols" has no number'),
        (MASS, "10 Orcs (bwos)", [10], "Did you mean bows?"),
        (MASS, "Hero, 3 files", [1], "files is not used"),
        (MAN, "Knights\n4 x lance, plate, heavy horse", [4], '"Knights" has no number'),
    ],
)
def test_nothing_is_passed_over_in_silence(rules, text, figures, warning):
    army = read(text, rules)
    assert sizes(army) == figures
    assert [warning in given for given in army.warnings] == [True]


@pytest.mark.parametrize(
    ("rules", "text", "complaint"),
    [
        (NEW, "13 orcs", "Did you mean Orc Light Foot, Orc Medium Foot or Orc Archers?"),
        (NEW, "12 Pikemen\nRed Dargon", "Did you mean Red Dragon"),
        (OLD, "12 Pikemen\nZouaves x8", 'unknown troop type "Zouaves"'),
        (OLD, "Zouaves: 8\n12 Pikemen", 'unknown troop type "Zouaves"'),
        (OLD, "Zouaves 8\n12 Pikemen\nArchrs 8", "Did you mean Archers"),
        (OLD, "12 Pikemen\nThe Guard: 8 Zouaves", 'unknown troop type "Zouaves"'),
        (OLD, "12 Pikemen\n8 Cavalry", "Light Cavalry"),
        (OLD, "12 Pikemen\nCavalry: 8", "Light Cavalry"),
        (OLD, "12 Pikemen\nArchers", 'as in "6 Archers"'),
        (OLD, "1) Pikemen\n2) Archers", 'as in "6 Archers"'),
        (OLD, "2x Pikemen (10)", "could be figures or points"),
        (OLD, "12 Pikemen and 8 Archers", "line 2"),
        (OLD, "Left: 12 Pikemen, 8 Archers", "a line of its own"),
        (OLD, "12 Pikemen (8 Archers)\n12 Pikemen with bows", 'line 3: can\'t read "bows"'),
        (OLD, "Type,Units\nPikemen,3", "number of figures"),
        (OLD, "Unit,Qty\nPikemen,12\nZouaves,8", 'line 4: unknown troop type "Zouaves"'),
        (MASS, "10 Heavy Horse, pikes", 'can\'t read "pikes"'),
        (MAN, "4 x sword\nswrod, plate", "Did you mean sword"),
    ],
)
def test_a_line_that_is_meant_for_a_unit_is_never_dropped(rules, text, complaint):
    with pytest.raises(BadInput) as refusal:
        read(text, rules)
    assert complaint in str(refusal.value)


def test_all_errors_come_at_once_each_with_the_nearest_names():
    with pytest.raises(BadInput) as refusal:
        read("12 Pikmen\n8 Crossbows\n4 Hevy Cavalry\n0 Archers")
    count, pikes, horse, none = refusal.value.lines
    assert count == "3 lines can't be read."
    assert pikes.startswith("line 2") and "Did you mean Pikemen" in pikes
    assert horse.startswith("line 4") and "Did you mean Heavy Cavalry" in horse
    assert none.startswith("line 5")


def test_a_title_that_names_the_game_is_pointed_out():
    with pytest.raises(BadInput, match='write "rules: chainmail"'):
        parse_army("My Chainmail army\n10 Orcs", "unnamed")
    with pytest.raises(BadInput, match='write "rules: chainmail"'):
        parse_army("10 Orcs\nHero", "unnamed")
    assert parse_army("Game: Chainmail\n10 Archers", "unnamed").points == 40


def test_a_class_with_a_weapon_is_the_books_type_where_it_has_one():
    light, book, heavy = (
        unit.troop
        for unit in read("8 Light Foot, crossbows\n8 Crossbowmen\n8 Heavy Foot, crossbows", MASS).units
    )
    assert (light.move, light.range, light.cost) == (book.move, book.range, book.cost) == (12, 18, 2.5)
    assert (heavy.melee_class, heavy.move, heavy.range, heavy.weapon) == ("HF", 9, 18, "crossbow")


def test_the_command_line_gives_each_error_a_line_and_json_has_the_warnings(tmp_path, capsys):
    path = tmp_path / "levy.txt"
    path.write_text("12 Pikemen (65 pts)")
    main(["army", str(path), "--json"])
    (warning,) = json.loads(capsys.readouterr().out)["warnings"]
    assert warning == "levy.txt: line 1: the cost is given as 65, but is 60 points."
    path.write_text("12 Pikmen\n4 Hevy Cavalry")
    with pytest.raises(SystemExit):
        main(["army", str(path)])
    assert [line[:9] for line in capsys.readouterr().err.splitlines()[-2:]] == ["  line 1:", "  line 2:"]
