"""Open Sound Control: the state and cues go out, and commands come in."""
