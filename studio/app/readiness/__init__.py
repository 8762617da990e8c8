"""Whether a show is ready. `checks` has the one list, for the console's Show page and for `studio check`."""
