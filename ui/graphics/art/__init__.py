"""Turns a theme's picture files into images of the size that a scene asks for."""
