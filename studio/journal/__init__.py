"""The record of a show on disk: writing it, reading it, and rebuilding the show from it."""
