"""What the file readers need from Book of War."""

from board.files.game_files import GameFiles
from board.games.book_of_war.queries import as_troops
from board.games.book_of_war.troop_file import BookOfWarSchema
from board.table.errors import BadInput
from rules import words
from rules.book_of_war.troops import LIMITS
from rules.profiles import Profile


class BookOfWarFiles(GameFiles):
    def troop_schema(self) -> BookOfWarSchema:
        return BookOfWarSchema(as_troops(self.referee.roster[0]).year)

    def check_own_troop(self, troop: Profile) -> None:
        """The lab allows any ability in either edition, but a table has only those of its own."""
        own, book = as_troops(troop), [as_troops(listed) for listed in self.referee.roster]
        missing = [
            ability.word for ability in own.gifts if not any(listed.has(ability.word) for listed in book)
        ]
        if own.solo and not any(listed.solo for listed in book):
            missing.append("solos")
        if missing:
            raise BadInput(
                f"{self.referee.title} has no {words.listed(missing, 'or')}. Use the 2023 edition."
            )

    def is_playable(self, troop: Profile) -> bool:
        in_range = (least <= getattr(troop, column) <= most for column, (least, most, _) in LIMITS.items())
        return super().is_playable(troop) and all(in_range)
