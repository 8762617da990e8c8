"""Wires the other packages into a running console."""
