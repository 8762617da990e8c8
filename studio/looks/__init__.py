"""Looks. A theme is the designer's working folder. A look is its files, copied whole and named by their hash."""
