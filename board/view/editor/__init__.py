"""The scenario editor: a table, and a panel with a tab for its terrain, its armies and its battle."""
