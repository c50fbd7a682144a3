"""Looking back through a saved battle, on a timeline."""
