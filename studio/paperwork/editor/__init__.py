"""What the editor gets: markers, and the plan of a package of clips."""
