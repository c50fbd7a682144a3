"""When Chainmail's special orders are worth giving, for the captain and the general."""
