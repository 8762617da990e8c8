"""This machine's monitors, and their names."""
