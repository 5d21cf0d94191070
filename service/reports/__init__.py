"""Answers as HTML. The reports and the desk are drawn by the same templates."""
