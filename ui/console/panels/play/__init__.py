"""The panels with which a game is played."""
