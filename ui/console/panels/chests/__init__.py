"""The panels of the Chests page."""
