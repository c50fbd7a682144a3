"""How every bot attacks and holds a castle."""
