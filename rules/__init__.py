"""The games. Nothing here knows Discord, a database, the time of day or a global random source."""
