"""What the console offers, tells and asks the operator, worked out from the show's state."""
