"""One show: its commands, its state, its journal and what the world may see of it."""
