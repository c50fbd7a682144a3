"""The manual's examples and tables are true."""

import re
import shlex
from pathlib import Path

from board.cli import main
from board.files.armies import parse_army, read_army
from board.files.scenarios import read_scenario
from rules.book_of_war.troops import ROSTER
from rules.fantasy.creatures import CREATURES

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"\n\n```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_readmes_example_prints_what_it_shows(capsys):
    command, shown = block("README.md", "console").split("\n", 1)
    main(shlex.split(command)[2:])
    assert capsys.readouterr().out.startswith(shown)


def test_the_manuals_army_list_and_scenario_open(tmp_path):
    assert parse_army(block("docs/army-lists.md", ""), "").points == 12 * 5 + 16 * 4 + 15 * 5
    (tmp_path / "ford.toml").write_text(block("docs/scenarios.md", "toml"), encoding="utf-8")
    assert len(read_scenario(tmp_path / "ford.toml").opening(1).units) == 6


def test_the_manuals_troop_table_is_the_roster():
    for troop in ROSTER:
        cells = [
            f"{number:g}"
            for number in (
                troop.cost,
                troop.move,
                troop.armor,
                troop.health,
                troop.attacks,
                troop.rate,
                troop.range,
            )
            if number
        ]
        assert f"| {' | '.join([troop.name, *cells])} |" in page("docs/rules-book-of-war.md")


def test_every_icon_is_credited():
    credited = set(re.findall(r"[\w-]+", page("assets/CREDITS.md")))
    assert {icon.stem for icon in (ROOT / "assets" / "icons").iterdir()} <= credited


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", page(path))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for path in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page(path)):
            target = path.parent / name if name else path
            assert target.exists() and (not anchor or anchor in anchors(target)), (path.name, name, anchor)


def test_the_readme_lists_every_page():
    table = page("README.md").partition("## Manual")[2]
    assert [path.name for path in (ROOT / "docs").glob("*.md") if f"(docs/{path.name})" not in table] == []


def test_the_manuals_kits_open():
    army = parse_army(block("docs/rules-chainmail-man.md", ""), "")
    assert army.points == (2.5 + 3) + 6 * 2 + 4 * (1 + 4) + 2 * 5 * 3 + 8 * 2


def test_the_manuals_creatures_are_the_rosters(tmp_path):
    fantasy = "docs/rules-chainmail-fantasy.md"
    rows = re.findall(r"^\| ([\w ]+) \| ([\d.]+) \| ([\d/]+) \| .* \| [LNC]+ \|", page(fantasy), re.MULTILINE)
    assert len(rows) > 30
    for name, points, moves in rows:
        troop = CREATURES[name]
        assert (float(points), [*map(float, moves.split("/")), 0][:3]) == (
            troop.cost,
            [troop.move, troop.charge, troop.creature_traits.fly],
        )
    assert parse_army(block(fantasy, ""), "").points == 80 + (20 + 20 + 10) + 12 * (2 + 3) + 2 * 15
    rows = page("docs/troop-files.md").split("```csv\n")[-1].split("```")[0]
    (tmp_path / "monsters.csv").write_text(rows, encoding="utf-8")
    (tmp_path / "army.txt").write_text(
        "rules: chainmail\ntroops: monsters.csv\nFrost Giant", encoding="utf-8"
    )
    assert read_army(tmp_path / "army.txt").points == 70


def test_the_manuals_campaign_list_opens():
    army = parse_army(block("docs/campaigns.md", ""), "")
    assert ([unit.figures for unit in army.units], army.warnings) == ([1, 1, 5, 3], ())
