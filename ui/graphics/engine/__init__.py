"""Turns a draw list into pixels. Nothing here knows about a game."""
