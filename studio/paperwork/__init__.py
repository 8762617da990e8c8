"""The audit of a record, and the papers that are drawn from it."""
