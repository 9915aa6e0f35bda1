"""The process: settings, command line, client, store, and the one path that runs an action."""
