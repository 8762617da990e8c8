"""Keeps the chests' values secret until they are opened, and proves afterwards that they were not changed."""
