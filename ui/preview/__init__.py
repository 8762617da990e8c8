"""The graphics team's window. It never sends a state, so it cannot reach the air."""
