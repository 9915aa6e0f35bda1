"""Sheets as text: declared fields, the stat line and the inventory."""
