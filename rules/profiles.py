"""Every kind of troop profile that a save may hold."""

from typing import TypeAlias

from rules.book_of_war import troops as book_of_war
from rules.chainmail import troops as chainmail
from rules.man.men import Man

Profile: TypeAlias = book_of_war.BookOfWarTroop | chainmail.ChainmailTroop | Man
