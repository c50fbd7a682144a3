"""Making and keeping troop types of one's own, for the builder, the editor and the lab."""
