"""The panels of the Paperwork page."""
