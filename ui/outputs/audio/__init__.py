"""Where sound goes: to an audio device, by way of a process of its own, or to a file."""
