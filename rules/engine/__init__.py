"""What every game shares: state, reports, plans, turns, effects and the clock."""
