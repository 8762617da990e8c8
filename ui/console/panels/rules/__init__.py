"""The panels of the Rules page."""
