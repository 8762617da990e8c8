"""Advance to Boardwalk, in each layout."""
