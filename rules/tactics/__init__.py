"""Combatants who play themselves: one tactic for every ruleset, morale, and the autopilot."""
