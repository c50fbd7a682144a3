"""Drawing the table: its frame, figures and overlays."""
