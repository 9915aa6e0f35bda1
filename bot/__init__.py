"""The process: settings, command line, client, store, and the one path that runs an action."""

import gc

# Loading the bot makes little garbage, and at Python's own threshold a tenth of the start-up goes on looking for it.
# `serve` sets the thresholds that the bot then runs with.
gc.set_threshold(50_000)
