"""The panels of the Settle page."""
