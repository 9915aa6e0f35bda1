"""A server's own weapons, armour, vehicles and tables, on top of a ruleset's catalogue."""
