"""Carrying an encounter, or its party, from one place to another."""
