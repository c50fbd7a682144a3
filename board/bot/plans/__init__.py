"""The plan for a whole army: its script for the turn, and a route and a pace for each unit."""
