"""A simulated contestant, an operator and things that break. They act only as simulators, which a live show refuses."""
