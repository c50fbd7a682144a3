"""What the file readers need from Chainmail at 1:1, where a list names each man's kit."""

from board.games.chainmail.files import ChainmailFiles
from board.games.chainmail.man.kits import ManKitReader
from rules.man.men import HIGHEST_LEVEL, Gear, Man
from rules.man.tables import CALLINGS, SHOOTERS, SUITS, WEAPONS
from rules.profiles import Profile


class ManFiles(ChainmailFiles):
    kits = ManKitReader()

    def is_playable(self, troop: Profile) -> bool:
        return super().is_playable(troop) and isinstance(troop, Man) and _is_gear(troop.gear)


def _is_gear(gear: Gear) -> bool:
    return (
        {gear.hand, gear.sidearm} <= {"", *WEAPONS}
        and gear.missile in ("", *SHOOTERS)
        and gear.suit in SUITS
        and gear.calling in CALLINGS
        and 0 < gear.level <= HIGHEST_LEVEL
    )
