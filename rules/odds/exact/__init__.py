"""The exact odds of a roll."""

from rules.odds.exact.distributions import Cutoff, Distribution, check_size, decimal, distribution, percent

__all__ = ["Cutoff", "Distribution", "check_size", "decimal", "distribution", "percent"]
