"""Files that come in and go out: characters, gear, encounters and maps."""
