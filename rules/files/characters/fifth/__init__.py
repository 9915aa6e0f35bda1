"""Readers for fifth-edition stat blocks. Each fills in a `Block`, which `block.py` turns into typed parts."""
