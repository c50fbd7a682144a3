"""Chainmail's fantasy supplement on the table, at both scales. Each ability and spell is one `Hook`."""
