"""A Discord on loopback, for tests of the real bot process. See README.md in this folder."""
