"""The window's own panels, which stand around whichever page is open."""
