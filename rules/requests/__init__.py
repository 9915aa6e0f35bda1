"""Typed requests: every change to an encounter is one of these, run by `base.apply`."""
