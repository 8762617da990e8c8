"""The checks that `studio check --theme` runs before a theme goes on air."""
