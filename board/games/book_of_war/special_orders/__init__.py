"""When Book of War's special orders are worth giving, for the captain and the general."""
