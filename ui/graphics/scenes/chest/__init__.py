"""Community Chest, in each layout."""
