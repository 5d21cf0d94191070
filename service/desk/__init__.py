"""The dispute desk's files, and the reports that are printed or sent."""
