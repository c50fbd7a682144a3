"""What the file readers need from Book of War."""

from board.files.game_files import GameFiles
from board.games.book_of_war.queries import as_troops
from board.games.book_of_war.troop_file import BookOfWarSchema
from rules.book_of_war.troops import ADVANCED, LIMITS
from rules.profiles import Profile


class BookOfWarFiles(GameFiles):
    pricer = "board.lab.duels.new_price:with_fair_price"

    def troop_schema(self) -> BookOfWarSchema:
        return BookOfWarSchema(as_troops(self.referee.roster[0]).year)

    def is_replaceable(self, listed: Profile) -> bool:
        """A campaign has its own zombies and giants."""
        return listed in ADVANCED

    def is_playable(self, troop: Profile) -> bool:
        in_range = (least <= getattr(troop, column) <= most for column, (least, most, _) in LIMITS.items())
        return super().is_playable(troop) and all(in_range)
