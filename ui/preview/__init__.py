"""The graphics team's window, for trying themes and exporting. It never sends a state, so it cannot reach the air."""
