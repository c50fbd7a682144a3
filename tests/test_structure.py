"""Rules about the source itself: no circles of imports, and names that mean one thing."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = "board", "rules"


@cache
def parsed(package):
    return {
        path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes())
        for path in sorted((ROOT / package).rglob("*.py"))
    }


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    importers = {module: graph.find_modules_that_directly_import(module) for module in graph.modules}
    assert "board.view.router" in importers["board.view.battle.screen"]
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(error.args[1]))


def test_no_public_class_name_is_defined_twice():
    files = defaultdict(list)
    for package in PACKAGES:
        for file, module in parsed(package).items():
            for node in module.body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    files[node.name].append(file)
    assert files["App"] == ["board/view/app.py"]
    assert {name: places for name, places in files.items() if len(places) > 1} == {}


@pytest.mark.parametrize("package", [*PACKAGES, "tests"])
def test_no_variable_is_called_it(package):
    places = {
        f"{file}:{node.lineno}"
        for file, module in parsed(package).items()
        for node in ast.walk(module)
        if (isinstance(node, ast.Name) and node.id == "it")
        or (isinstance(node, ast.arg) and node.arg == "it")
    }
    assert places == set()
