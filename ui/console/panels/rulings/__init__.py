"""The panels of the Rulings page."""
