"""Each reader with its samples, and what the program goes on to do with a file that it accepts."""

import io
import random
import shutil
import zipfile
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import Refusal
from board.engine.referee import Matchup
from board.engine.setting_up import Recruits
from board.files.armies import Army, parse_army, read_army
from board.files.army_text import army_text
from board.files.conversions import convert_file
from board.files.game_files import files_for
from board.files.joust_saves import encode_joust, read_joust
from board.files.lessons import LESSONS, read_lesson
from board.files.locations import ARMIES, MAPS, SCENARIOS
from board.files.own_troops import read_own_troops
from board.files.packs import map_of, pack_file, pack_scenario
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import Scenario, read_scenario
from board.files.stat_blocks.block import read_block
from board.files.text import read_text
from board.files.troop_sheets import read_types, troop_file_text
from board.games.book_of_war.troop_file import read_troops, write_troops
from board.lessons.script import Script
from board.review.record import BattleRecord
from board.review.survivors import survivors_of
from board.table.errors import BadInput, blaming
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import Terrain
from board.table.tiled import read_map
from board.view.picture import picture_of_battle, picture_of_map
from tests.fuzz.spoiling import spoil

FIXTURES = Path(__file__).parents[1] / "fixtures"


def use_army(path, luck):
    """A list that is read must be the same list once it has been written out and read again."""
    army = read_army(path)
    try:
        again = parse_army(army_text(army), "", folder=path.parent)
    except BadInput as error:
        raise AssertionError(f"it can't be read back: {error}") from None
    assert [unit[:3] for unit in again.units] == [unit[:3] for unit in army.units]
    assert [unit.muster_roll for unit in again.units] == [unit.muster_roll for unit in army.units]
    assert (again.budget, again.referee) == (army.budget, army.referee)


def use_joust(path, luck):
    game = read_joust(path)
    path.write_bytes(encode_joust(game))
    assert read_joust(path) == game
    game.recorded().tournament.standings()


def use_sheet(path, luck):
    if path.name.startswith("army"):
        use_army(path, luck)
        return
    if path.name.startswith("creatures"):
        referee = REFEREES[luck.choice(["chainmail", "chainmail-man"])]
    else:
        referee, troops = REFEREES["book-of-war-2023"], read_troops(path, 2023).troops
        write_troops(path.with_name("again.csv"), troops)
        assert read_troops(path.with_name("again.csv"), 2023).troops == troops
    own = read_own_troops(path.parent, path.name, referee)
    for troop in own[:3]:
        referee.about(troop)
        with suppress(Refusal):
            referee.odds(Matchup((troop, 1), (luck.choice(own), 1), luck.choice([None, 3.0])))
    if own and luck.random() < 0.1:
        armies = {side: Army("", referee, (Recruits(luck.choice(own), 1),)) for side in Side}
        with blaming(path):
            battle = Battle(Scenario("", referee, Terrain("", 30, 30), armies).opening(1))
        play_on(battle, 12)
        check_saved(battle, path)


def use_blocks(path, luck):
    """Stat blocks that convert must print as a troop file of the same types, and keep blocks that read."""
    referee = luck.choice(list(REFEREES.values()))
    game, text = files_for(referee), read_text(path)
    with blaming(path):
        conversions, faults = convert_file(text, game.troop_schema(), [])
        if not conversions:
            raise BadInput(*(fault.refusal for fault in faults))
    troops = [troop for _, troop in conversions]
    printed = troop_file_text(troops, game.troop_schema())
    try:
        assert read_types(printed, game.troop_schema(), [], path.parent) == troops
        for troop in troops:
            read_block(troop.stat_block)
    except BadInput as error:
        raise AssertionError(f"it can't be read back: {error}") from None
    troop = replace(luck.choice(troops), cost=5)
    assert game.is_playable(troop)
    referee.about(troop)
    if luck.random() < 0.1:
        armies = {side: Army("", referee, (Recruits(troop, 1),)) for side in Side}
        with blaming(path):
            battle = Battle(Scenario("", referee, Terrain("", 30, 30), armies).opening(1))
        play_on(battle, 12)
        check_saved(battle, path)


def use_scenario(path, luck):
    if "[[steps]]" in path.read_text(encoding="latin-1"):
        Script(read_lesson(path))
        return
    battle = Battle(read_scenario(path).opening(1))
    play_on(battle, 1)
    check_saved(battle, path)


def use_pack(path, luck):
    """A pack that is read must pack again."""
    scenario = read_scenario(path)
    with blaming(path):
        pack_file(path)
        pack_scenario(scenario, map_of(path))
    play_on(Battle(scenario.opening(1)), 1)


def spoil_text(luck, sample, other):
    return spoil(luck, *(path.read_text(encoding="utf-8-sig") for path in (sample, other)))


def spoil_pack(luck, sample, other):
    """One of the files in it, or else the zip's own bytes."""
    if luck.random() < 0.4:
        data = bytearray(sample.read_bytes())
        for _ in range(luck.randint(1, 4)):
            data[-luck.randint(1, luck.choice([700, len(data)]))] = luck.randrange(256)
        return bytes(data)
    spoilt = io.BytesIO()
    with zipfile.ZipFile(sample) as pack, zipfile.ZipFile(spoilt, "w") as copy:
        texts = {name: pack.read(name).decode() for name in pack.namelist() if not name.endswith(".png")}
        victim, donor = luck.choices(list(texts), k=2)
        for name in pack.namelist():
            copy.writestr(
                name, spoil(luck, texts[victim], texts[donor]) if name == victim else pack.read(name)
            )
    return spoilt.getvalue()


def check_saved(battle, beside):
    """Whatever can be played must open again once it is saved."""
    try:
        write_save(beside.with_name("again.json"), Game(battle, {}))
        assert read_save(beside.with_name("again.json")).battle.state == battle.state
    except BadInput as error:
        raise AssertionError(f"its save can't be read: {error}") from None


def use_save(path, luck):
    battle = read_save(path).battle
    with blaming(path):
        record = BattleRecord(battle)
    for moment in record.moments:
        assert isinstance(moment.event.verdict, str)
    for side in Side:
        with suppress(BadInput):
            assert survivors_of(record, side, with_fled=True).text
    if luck.random() < 0.1 or battle.state.setup.terrain.art:
        picture_of_battle(battle, 200)
    play_on(battle, 3)
    play_on(record.branch(luck.randint(1, len(battle.history))), 2)


def play_on(battle, orders):
    state, referee = battle.state, battle.referee
    referee.conditions(state), referee.auras(state)
    for unit in state.units.values():
        referee.card(state, unit), referee.badges(state, unit)
    with suppress(Refusal):  # a spoilt save may be waiting on an order that could never have been given
        list(islice(fight(battle, {side: Reckless() for side in Side}), orders))


def use_map(path, luck):
    terrain = read_map(path).terrain
    survey(terrain).ground_at((luck.uniform(0, terrain.width), luck.uniform(0, terrain.height)))
    referee = luck.choice(list(REFEREES.values()))
    armies = dict.fromkeys(Side, parse_army("1 archer", "", referee))
    with blaming(path):
        battle = Battle(Scenario("", referee, terrain, armies).opening(1))
    check_saved(battle, path)
    if luck.random() < 0.05:
        picture_of_map(terrain, 200)


class Reader(NamedTuple):
    samples: list[Path]
    use: Callable
    spoil: Callable = spoil_text


def _fixtures(*patterns):
    return sorted(path for pattern in patterns for path in FIXTURES.glob(pattern))


READERS = {
    "army": Reader([*_fixtures("formats/army*.txt") * 4, *ARMIES.bundled().values()], use_army),
    "sheet": Reader(_fixtures("formats/*.csv"), use_sheet),
    "blocks": Reader(_fixtures("stat-blocks/*"), use_blocks),
    "scenario": Reader(
        [*_fixtures("formats/*.toml") * 5, *SCENARIOS.bundled().values(), *LESSONS.bundled().values()],
        use_scenario,
    ),
    "pack": Reader(_fixtures("formats/pack*.sandtable"), use_pack, spoil_pack),
    "joust": Reader(_fixtures("formats/joust*.json"), use_joust),
    "save": Reader(_fixtures("formats/save*.json"), use_save),
    "map": Reader([*_fixtures("maps/*.tm?"), *MAPS.bundled().values()], use_map),
}


def furnish(folder):
    """With the files that the samples refer to."""
    shutil.copytree(FIXTURES / "maps", folder, dirs_exist_ok=True)
    shutil.copytree(FIXTURES / "formats", folder, dirs_exist_ok=True)
    for location in LESSONS, SCENARIOS:
        for path in next(iter(location.bundled().values())).parent.glob("*.t[mx][xt]"):
            shutil.copy(path, folder)


def try_case(name, number, folder):
    """Whether the file was accepted. Anything but that or a plain refusal is raised."""
    luck, (samples, use, spoilt) = random.Random(f"{name} {number}"), READERS[name]
    sample, other = luck.choice(samples), luck.choice(samples)
    path = folder / f"{sample.stem}-spoilt{sample.suffix}"
    path.write_bytes(spoilt(luck, sample, other))
    try:
        use(path, luck)
    except BadInput as error:
        message = str(error)
        assert message.startswith(str(path)), f"the message does not name the file: {message[:200]}"
        assert message.isprintable(), f"the message is not one plain line: {message[:300]!r}"
        assert len(message) < 1500, f"the message is too long: {message[:200]}"
        return False
    return True
