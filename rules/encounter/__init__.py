"""What every ruleset shares: combatants, turns, effects, the clock, reports and stat lines."""
