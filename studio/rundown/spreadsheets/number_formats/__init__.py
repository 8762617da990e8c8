"""Shows a value as Excel does under a number format, with the separators and month names of American English."""
