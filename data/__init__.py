"""Figures as TOML, a folder per ruleset."""
