import pytest

from rules.grammar import Noun, Subject, plural_of, say, singular_of

MELEE = "{name} {are} in melee with {}. {They} {hold} {their} ground, and can't shoot."


@pytest.mark.parametrize(
    ("subject", "sentence"),
    [
        (Subject("Ogres"), "Ogres are in melee with Elves. They hold their ground, and can't shoot."),
        (Subject("Ogre", "it"), "Ogre is in melee with Elves. It holds its ground, and can't shoot."),
        (Subject("Hero", "he"), "Hero is in melee with Elves. He holds his ground, and can't shoot."),
    ],
)
def test_every_marked_word_agrees_with_the_subject(subject, sentence):
    assert say(subject, MELEE, "Elves") == sentence


def test_verbs_take_their_singular_endings():
    verbs = {"march": "marches", "go": "goes", "rally": "rallies", "obey": "obeys", "miss": "misses"}
    verbs |= {"flee": "flees", "have": "has", "were": "was", "can't": "can't", "will": "will"}
    assert {verb: Subject("Roc", "it").form(verb) for verb in verbs} == verbs


@pytest.mark.parametrize("name", ["{name}", "{0} {are}", "{", "}{", "%s %(x)d", "\\1", "Hit and run"])
def test_a_name_stays_text(name):
    assert say(Subject(name, "it"), "{name} {charge} {}", name) == f"{name} charges {name}"
    assert Subject(name, "it").does(f"charge {name}") == f"{name} charges {name}"


@pytest.mark.parametrize(
    ("many", "one"),
    [
        ("Harpies", "Harpy"),
        ("Zombies", "Zombie"),
        ("Giant Wolves", "Giant Wolf"),
        ("Dwarves", "Dwarf"),
        ("Slaves", "Slave"),
        ("Liches", "Lich"),
        ("Lizardmen", "Lizardman"),
        ("Ogres", "Ogre"),
    ],
)
def test_a_regular_noun_has_both_numbers(many, one):
    assert (singular_of(many), plural_of(one)) == (one, many)


@pytest.mark.parametrize("name", ["Cyclops", "Pegasus", "Swiss", "Heavy Foot", "Boris", "s"])
def test_a_name_that_is_no_plural_is_left_whole(name):
    assert singular_of(name) == name


def test_a_unit_is_singular_if_it_began_as_one_figure_with_a_singular_name():
    bears = Noun("Werebear", "Werebears")
    assert bears.is_singular("Skin-changer", 1)
    assert bears.is_singular("Red Werebear B", 1)
    assert not bears.is_singular("Werebears B", 1)
    assert not bears.is_singular("Skin-changer", 2)
    assert Noun("Hero", "Heroes", alone=True).is_singular("Charles", 1)
