"""The panels of the Wrap page."""
