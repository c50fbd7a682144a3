"""What is Chainmail's own in a siege: engines, monsters and mines."""
