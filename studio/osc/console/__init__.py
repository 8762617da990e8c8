"""The console's end of OSC: it listens for commands, and publishes the state and the feedback."""
