"""What the console, the preview and the simulator share."""
