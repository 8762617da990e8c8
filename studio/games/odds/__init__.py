"""What a set of rules will pay, worked out by playing the rules themselves."""
