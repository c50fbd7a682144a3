"""The conversion's worked cases, in both editions of Book of War and in Chainmail."""

import textwrap

import pytest

from tests.conversion_kit import WORKED_CASES, abilities, conversions, converted, numbers

WIZARDS = "wand; invisible; missile-ward; detection 12"
EXPECTED = [
    # Health, armor, move, attacks and damage. A pair is for 2011 and 2023. Then 2023's abilities.
    ((1, 4, 9, 1, 1), "", "1 HF"),
    ((1, 4, 6, 1, 1), "", "1 LF"),
    ((1, 3, 12, 1, 1), "", "1 LF"),
    ((4, 5, 9, 1, 1), "damage-bonus", "4 HF ogre"),
    ((6, 5, 12, 2, 1), "regeneration", "6 HF ogre"),
    ((2, 4, 9, 1, 1), "fearless", "2 HF"),
    ((8, 5, 12, 1, 2), "giant", "8 HF giant"),
    ((7, 5, 12, 2, 1), "flight 36", "7 HF roc"),
    ((2, 5, 9, 1, 1), "", "2 HF"),
    ((9, 6, 12, 1, 3), "", "9 AF giant"),
    ((1, 3, 12, 1, 1), "fearless; undead", "1 LF"),
    ((5, 5, 18, 2, 1), "", "5 MH ogre"),
    ((2, 5, 18, 2, 1), "mounted", "1 MH"),
    (((6, 3), 6, 12, 2, 1), "mounted", "3 HH"),
    (((4, 2), 4, 18, 2, 1), "mounted", "1 LH"),
    ((1, 7, 9, 1, 1), "sweep 3", "12 AF super_hero"),
    ((1, 6, 12, 0, 0), f"{WIZARDS}; spells 2", "2 AF wizard"),
    ((1, 7, 9, 1, (2, 1)), "flight 24; breath fire 10; fear; detection 15", "10 AF dragon"),
    (((1, 2), 6, 15, 1, (3, 1)), "", "17 AF giant"),
]
FIRST_SOLO = 16
CASES = range(1, len(EXPECTED) + 1)


@pytest.mark.parametrize("case", CASES)
def test_a_worked_case_in_book_of_war(case):
    expected, also, _ = EXPECTED[case - 1]
    for edition, rules in enumerate(["book-of-war", "book-of-war-2023"]):
        troop = converted(WORKED_CASES[case - 1], rules)
        assert numbers(troop) == tuple(
            value[edition] if isinstance(value, tuple) else value for value in expected
        )
        assert troop.solo == (case >= FIRST_SOLO)
        assert (troop.rate, troop.range) == ((1, 20) if case == 7 else (0, 0))
    assert abilities(troop) == set(filter(None, also.split("; ")))


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
@pytest.mark.parametrize("case", CASES)
def test_a_worked_case_in_chainmail(case, rules):
    troop = converted(WORKED_CASES[case - 1], rules)
    traits = troop.creature_traits
    assert f"{traits.figures} {troop.melee_class.value} {traits.row}".strip() == EXPECTED[case - 1][2]


@pytest.mark.parametrize("width", [11, 12, 17, 19, 27, 40, 46, 63])
def test_wrapped_lines_change_nothing(width):
    wrapped = "\n\n".join(textwrap.fill(text, width, break_on_hyphens=False) for text in WORKED_CASES)
    assert _rows(wrapped) == _rows("\n\n".join(WORKED_CASES))


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.translate(str.maketrans("\"'-", "”’–")),
        lambda text: text.translate(str.maketrans("\"'-×", "″′−x")),
        lambda text: text.replace('"', "''").replace(" ", "\u00a0"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: "- " + text.replace("\n\n", "\n- "),
        lambda text: text.replace("; ", "\n"),
        lambda text: text.replace("AC", "**AC**").replace("HD", "**HD:**"),
        lambda text: text.replace("AC ", "ac").replace("HD ", "hd").replace("MV ", "mv"),
    ],
    ids=["curly", "primes", "apostrophes", "one a line", "bullets", "stacked", "bold", "terse"],
)
def test_the_typing_changes_nothing(retype):
    text = "\n\n".join(WORKED_CASES)
    assert _rows(retype(text)) == _rows(text)


def test_a_type_keeps_a_block_that_gives_it_again():
    for text in WORKED_CASES:
        troop = converted(textwrap.fill(text, 30, break_on_hyphens=False))
        assert converted(troop.stat_block) == troop


def _rows(text):
    return [sheet.cells | {"stat_block": ""} for sheet, _ in conversions(text)]


@pytest.mark.parametrize(("creatures", "figures"), [(4, 0), (5, 1), (14, 1), (15, 2), (47, 5)])
def test_ten_creatures_make_a_figure_halves_up(creatures, figures):
    assert converted(WORKED_CASES[0]).figures_for(creatures) == figures
