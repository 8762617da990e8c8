"""What the boards showed of a game, and at which frame, for `studio render --as-taped`."""
