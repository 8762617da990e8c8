"""The pages that take the monitor's place: all that the operator does between beats."""
