"""How a show survives its console: the mirror of the journal, the spare that follows it, and the take-over."""
