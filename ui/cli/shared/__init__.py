"""What several commands share: their flags, how they print, and starting Qt."""
