"""Where pictures go: a widget, the board's window, and files."""
