"""Signing a theme off and handing it over: comparing it with another, and packing it into one file."""
