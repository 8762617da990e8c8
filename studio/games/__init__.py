"""The games' rules, as pure functions of frozen state."""
