"""Runs the app under gunicorn: connections, admission, and a log that never holds a request up."""
