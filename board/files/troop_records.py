"""Troop types of a player's own as JSON, just as a save holds them. The editor puts such a file in a pack."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from board import limits
from board.engine.referee import Referee
from board.files.forms import plainly
from board.files.save_checks import check_troops
from board.table.errors import BadInput
from rules.profiles import Profile

FORMAT = 1
RECORDS_SUFFIX = ".json"


class _Records(Struct):
    troops: list[object]
    format: int = FORMAT


def troop_records(troops: Sequence[Profile]) -> bytes:
    return msgspec.json.encode(_Records(list(troops)))


def read_troop_records(text: str, referee: Referee) -> list[Profile]:
    try:
        records = msgspec.json.decode(text, type=_Records)
        if records.format > FORMAT:
            raise BadInput(f"this file is in format {records.format}, from a newer release of Sand Table.")
        if len(records.troops) > limits.MOST_TYPES:
            raise BadInput(f"a troop file holds at most {limits.MOST_TYPES} types.")
        troops = [msgspec.convert(fields, type(referee.roster[0])) for fields in records.troops]
    except msgspec.ValidationError as error:
        raise BadInput(f"these are not troop types of {referee.name}: {plainly(str(error))}") from None
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("the JSON is broken.") from None
    check_troops(referee, troops)
    return troops
