"""The on-screen die and button box."""
