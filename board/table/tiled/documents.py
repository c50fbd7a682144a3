"""Opens Tiled's files, XML or JSON in any usual encoding, as element trees."""

import codecs
import json
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from board.table.tiled import limits
from board.table.tiled.json_tree import tree_of
from board.table.tiled.limits import Allowance, MapFault, quoted

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
DECLARATION = re.compile(r"\A(\s*)<\?xml[^>]*\?>")


def beside(file: Path, source: str) -> Path:
    """The file that another refers to. One written on Windows may use backslashes."""
    return file.parent / source.replace("\\", "/")


def read_bytes(path: Path, allowance: Allowance) -> bytes:
    try:
        if not path.is_file():
            raise MapFault("this is a folder or a device, not a file" if path.exists() else "no such file")
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise MapFault(f"the file cannot be opened ({error.strerror})") from None
    if len(content) > limits.FILE_BYTES:
        raise MapFault(f"the file is too large: the limit is {limits.FILE_BYTES // limits.MEGABYTE} MB")
    allowance.spend(limits.ALL_FILE_BYTES, len(content))
    return content


def read_document(path: Path, tag: str, allowance: Allowance) -> Element:
    """A map, tileset or template. Its content tells the format, whatever its name ends in."""
    text = _text_of(read_bytes(path, allowance)).lstrip("\ufeff").rstrip("\0\x1a")
    opening = text.lstrip()[:1]
    if not opening:
        raise MapFault("the file is empty")
    if opening not in "<{":
        raise MapFault(f"this is not a Tiled {tag}: it is neither XML nor a JSON object")
    root = _from_xml(text) if opening == "<" else _from_json(text, tag)
    if root.tag != tag:
        raise MapFault(f"this is not a Tiled {tag}: it holds a {quoted(root.tag)}")
    return root


def _text_of(content: bytes) -> str:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be", errors="replace")
    # Editors change a file's encoding without changing its declaration, so UTF-8 is tried first.
    declared = DECLARED_ENCODING.match(content)
    for encoding in ("utf-8", *([declared[1].decode()] if declared else [])):
        with suppress(UnicodeError, LookupError):
            return content.decode(encoding)
    return content.decode("cp1252", errors="replace")


def _from_xml(text: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(DECLARATION.sub(r"\1", text))
    except ParseError as error:
        raise MapFault(f"the XML is broken ({error})") from None
    except DefusedXmlException:
        raise MapFault("XML entities are not allowed, and Tiled never writes them") from None
    return root


def _from_json(text: str, tag: str) -> Element:
    try:
        document = json.loads(text)
    except ValueError as error:
        raise MapFault(f"the JSON is broken ({error})") from None
    except RecursionError:
        raise MapFault("the JSON is nested too deeply") from None
    return tree_of(document, tag)
