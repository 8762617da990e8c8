"""A board's end of OSC: it follows a console's state, and says what it is showing."""
