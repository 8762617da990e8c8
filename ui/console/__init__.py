"""The floor operator's window. Its panels show a snapshot and send commands, and know no rules."""
