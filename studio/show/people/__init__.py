"""Who the contestants are: which names may be one person's, who has played, and who plays in whose place."""
