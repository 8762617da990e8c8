"""Whether a show is ready. `checks` has the one list, for the console's Studio page and for `studio check`."""
