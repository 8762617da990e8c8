"""The parts that commands are built from: their flags, how they print, and starting Qt."""
