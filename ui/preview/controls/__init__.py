"""The small controls that the panels are made of, and how they look."""
