"""The languages that messages are worded in. `messages.pot` lists every message."""
