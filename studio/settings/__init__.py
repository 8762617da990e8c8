"""A show's settings, which live in the show.toml of its folder."""
