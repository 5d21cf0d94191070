"""Holds the ruling of a platform against the right one."""
