"""Sand Table: the table, the engine, the computer players, the window and the commands."""
