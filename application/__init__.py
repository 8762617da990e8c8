"""Builds mmc-studio as a folder that runs with no Python: `python3 run.py package`."""
