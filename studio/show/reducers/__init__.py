"""The pure step from one state of a show to the next. Start with reducer.py, which calls the others."""
