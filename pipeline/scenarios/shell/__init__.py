"""Generators for the `shell` suite: one file for each topic, in `topics/`."""
