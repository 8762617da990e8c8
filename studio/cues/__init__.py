"""The messages that lighting, sound and other gear are sent at each beat."""
