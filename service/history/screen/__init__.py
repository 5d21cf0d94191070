"""Screening a history of records: from its files to counts, to tests, to flags and their words."""
