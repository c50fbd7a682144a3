"""The pricing lab: its screen, and its charts as picture files."""
