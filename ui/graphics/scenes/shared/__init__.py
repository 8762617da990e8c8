"""What the scenes of every game are built from."""
