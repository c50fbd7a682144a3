"""Every kind of troop profile that a save may hold."""

from typing import TypeAlias

from rules.book_of_war.troops import Troops

Profile: TypeAlias = Troops
