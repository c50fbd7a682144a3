"""A map that cannot be read gives one plain message that names the file and the cause."""

import base64
import json
import re
import zlib

import pytest

from board import limits
from board.table.errors import BadInput
from board.table.tiled import read_map

SIZE = 'width="10" height="10" tilewidth="32" tileheight="32"'


def tmx(body="", size=SIZE):
    return f"<map {size}>{body}</map>"


def tmj(*layers):
    return json.dumps({"width": 10, "height": 10, "tilewidth": 32, "tileheight": 32, "layers": layers})


def wood(more="", inside=""):
    return tmx(f'<objectgroup><object id="7" type="woods" {more}>{inside}</object></objectgroup>')


def layer(data, form='encoding="csv"', size='width="2" height="1"'):
    return tmx(f'<layer name="Low" {size}><data {form}>{data}</data></layer>')


def marked(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def polygon(count):
    return '<polygon points="{}"/>'.format(" ".join(f"{n * 37 % 101},{n * 53 % 103}" for n in range(count)))


FAULTS = {
    "the file is empty": " \n",
    "neither XML nor": "name: The Levy",
    "XML is broken .*line 1": tmx()[:-3],
    "JSON is broken .*line 1": tmj()[:-3],
    'not a Tiled map: it holds a "tileset"': "<tileset/>",
    'no "layers"': '{"name": "A save"}',
    '"layers" is not in the form': tmj(3),
    "no type that Tiled writes": tmj({"type": "group", "layers": [{"type": "sketch"}]}),
    "entities": '<!DOCTYPE map [<!ENTITY a "woods">]>' + tmx("&a;"),
    '"isometric"; only an orthogonal': tmx(size=f'{SIZE} orientation="isometric"'),
    '"hexagonal"; only an orthogonal': tmx(size=f'{SIZE} orientation="hexagonal"'),
    "width is missing": "<map/>",
    'tilewidth is "0"': tmx(size=SIZE.replace('tilewidth="32"', 'tilewidth="0"')),
    'tileset "gone.tsx": there is no such file': tmx('<tileset firstgid="1" source="gone.tsx"/>'),
    'template "gone.tx": there is no such file': wood('template="gone.tx"'),
    "not a Tiled template": wood('template="bad.tmx"'),
    'object 7: x is "nan".*finite': wood('x="nan"'),
    'rotation is "inf"': tmj({"type": "objectgroup", "objects": [{"rotation": float("inf")}]}),
    "limit is 10,000,000": wood('width="1e300"'),
    "a point's x or y": wood(inside='<polygon points="0,0 1,inf 2,2"/>'),
    '"1,2,3" is not a point': wood(inside='<polygon points="0,0 1,2,3"/>'),
    'breadth is "1,5".*like 2 or 1.5': wood(inside=marked("breadth", "1,5") + '<polyline points="0,0 9,9"/>'),
    "inches_per_tile .* more than 0": tmx(marked("inches_per_tile", "0")),
    "1000 by 1000 inches.* 600": tmx(marked("inches_per_tile", "100")),
    '"Low": it holds 3 cells .* 2': layer("0,0,0"),
    '"-1" is not a tile number': layer("0,-1"),
    "tile 5 is in no tileset": layer("0,5"),
    "damaged": layer("AAAA", 'encoding="base64" compression="zstd"'),
    '"lzma"': layer("AAAA", 'encoding="base64" compression="lzma"'),
    "more cells than the 2": layer(
        base64.b64encode(zlib.compress(bytes(1_000_000))).decode(), 'encoding="base64" compression="zlib"'
    ),
    "1,000,000 cells": layer("0", size='width="5000" height="5000"'),
    "too many points": wood(inside=polygon(10_001)),
    "crosses itself": wood(inside=polygon(501)),
    "groups are nested too deeply": tmx("<group>" * 2000 + "</group>" * 2000),
    "JSON": '{"layers": ' + "[" * 100_000,
    "1,000 layers": tmx("<objectgroup/>" * 1001),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_in_one_line(tmp_path, cause):
    path = tmp_path / "bad.tmx"
    path.write_text(FAULTS[cause], encoding="utf-8")
    with pytest.raises(BadInput, match=rf"^{re.escape(str(path))}: .*{cause}.*\Z"):
        read_map(path)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.tmx: there is no such file"):
        read_map(tmp_path / "gone.tmx")
    with pytest.raises(BadInput, match="folder"):
        read_map(tmp_path)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.tmx").open("wb") as file:
        file.truncate(limits.MAP_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="32 MB"):
        read_map(tmp_path / "big.tmx")
