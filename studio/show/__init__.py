"""What a show is: its commands, its state, and the pure step from one state to the next. Nothing here does I/O."""
