"""Reads each format of file into lines or rows."""
