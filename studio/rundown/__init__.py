"""The order of play: read from an office's spreadsheet, and kept in the show folder."""
