"""Reads each kind of spreadsheet into sheets of cells, as its own program shows them. It knows nothing of rundowns."""
