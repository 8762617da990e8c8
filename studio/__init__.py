"""The show itself: rules, journal, OSC and hardware. Nothing here imports Qt."""
