"""Turning reports and views into Discord messages. Nothing here sends anything."""
