"""OSC over UDP: state and cues out, commands in, and the board's end of the conversation."""
