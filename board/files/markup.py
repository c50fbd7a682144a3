"""A forum post as plain lines: without its BBCode, HTML, Markdown, bullets and numbering."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from board.files.sheets import visible
from board.limits import LONGEST_LINE, MOST_LINES

QUOTED = re.compile(r'["“„«](.*?)["”“»]')
TAGS = (
    "b|i|u|em|strong|color|colour|size|font|center|centre|left|right|indent|url|quote|code|pre|spoiler"
    "|list|ul|ol|li|p|br|hr|div|span|h[1-6]|heading|table|thead|tbody|tr"
)
TAG = re.compile(rf"\[/?(?:{TAGS})(?:[= ][^\[\]]*=[^\[\]]*|=[^\[\]]*)?\]|</?(?:{TAGS})\b[^<>]*>", re.I)
ITEM = re.compile(r"\[\*\]|\[li\]|<li>|<br ?/?>", re.I)
TABLE_ROW = re.compile(r"[\[<]tr[\]>]((?:(?![\[<]/?tr[\]>]).)*)[\[<]/tr[\]>]", re.I | re.S)
TABLE_CELL = re.compile(r"[\[<]/?t[dh][\]>]", re.I)
EMPHASIS = re.compile(r"\*\*+|__+|`+|(?<![\w*])([*_])(?=\w)([^*_]+)(?<=\S)\1(?![\w*])")
STRUCK_OUT = re.compile(r"~~.*\w.*~~|\[(s|strike)\].*\[/\1\]|<(s|del)>.*</\2>", re.I)
BULLET = re.compile(r"^(?:> ?)*(?:[-*+–—] |[-*](?=[^\W\d])(?!.*\*)|[•·▪◦‣●○■►→] ?|\[[ xX]\] )*")
RULE = re.compile(r"```\w*|[\W_]*")
BANNER = re.compile(r"[-=+~]{2,} ?([^-=+~].*?) ?[-=+~]{2,}|[=+] (.*) [=+]|\[([^\[\]]*)\]")
NUMBERING = re.compile(
    r"(?:\d{1,3}\.\)?(?!\d)|[a-z][.)] |[ivx]+[.)] |unit #?\d+ ?[-:.–]|\d+ ?[-:–] (?=\d+[ x×]))", re.I
)
BRACKETED_NUMBER = re.compile(r"\(?(\d{1,3})\) ?")


class ListLine(NamedTuple):
    number: int
    text: str
    emphasized: bool = False
    """Whether it is set off as a heading would be."""
    struck_out: bool = False


def with_plain_tables(text: str) -> str:
    """With each row of a BBCode or HTML table as Markdown writes it. Lines keep their numbers."""

    def plain(row: re.Match[str]) -> str:
        cells = [" ".join(cell.split()) for cell in TABLE_CELL.split(row[1])[1::2]]
        return f"|{'|'.join(cells)}|" + "\n" * row[0].count("\n")

    return TABLE_ROW.sub(plain, text)


def without_markup(text: str) -> str:
    """Without tags and emphasis. A name in quotation marks is left as it is."""
    if len(text) > 2 * LONGEST_LINE:
        return text
    quoted = QUOTED.search(text)
    if not quoted or text[: quoted.start()].endswith("="):
        return EMPHASIS.sub(r"\2", TAG.sub("", text)).strip()
    return EMPHASIS.sub(r"\2", TAG.sub("", text.replace(quoted[0], "\0", 1))).replace("\0", quoted[0]).strip()


def plain_lines(text: str) -> Iterator[ListLine]:
    """The lines that are not blank, without their markup."""
    expected = 1
    for number, written in enumerate(text.splitlines(), start=1):
        for item in [written] if written.lstrip().startswith("#") else ITEM.split(written, MOST_LINES):
            line = plain_line(number, item)
            # "2) Wizard" is the second item if it follows the first, and otherwise two wizards.
            if found := BRACKETED_NUMBER.match(line.text):
                rest = line.text[found.end() :]
                if int(found[1]) == expected or re.match(r"\d+[ x×]", rest):
                    line, expected = line._replace(text=rest), int(found[1]) + 1
                else:
                    line = line._replace(text=f"{found[1]} {rest}")
            if line.text:
                yield line


def plain_line(number: int, written: str) -> ListLine:
    marked = BULLET.sub("", visible(written)).strip(",; ")
    if len(marked) > 2 * LONGEST_LINE or marked.startswith("#"):
        return ListLine(number, marked)
    if RULE.fullmatch(marked):
        return ListLine(number, "")
    if cell := re.fullmatch(r'"((?:[^"]|"")*)"', marked):  # as a spreadsheet of one column saves it
        marked = cell[1].replace('""', '"')
    if re.match(r"(?i)(name|troops) ?:(?![*\[])", marked):
        return ListLine(number, marked)
    text = BULLET.sub("", without_markup(marked))
    if banner := BANNER.fullmatch(text):
        text = next(filter(None, banner.groups()), "")
    emphasized = text != marked
    if numbering := NUMBERING.match(text):
        text = text[numbering.end() :]
    return ListLine(number, text.strip("| "), emphasized, bool(STRUCK_OUT.fullmatch(marked)))
