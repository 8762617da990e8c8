"""The pages of the console's window: Play, and those for all that the operator does between beats."""
