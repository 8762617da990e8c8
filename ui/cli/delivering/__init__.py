"""The parts of `studio deliver`."""
