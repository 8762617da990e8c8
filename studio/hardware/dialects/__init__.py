"""One module for each way that a device can talk. A dialect turns bytes into commands, and does no I/O."""
