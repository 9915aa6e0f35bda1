"""What a viewer may know of an encounter, as plain data for the cogs to draw."""
