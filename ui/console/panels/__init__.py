"""The parts that the console's window and its pages are made of. Each shows a snapshot and sends commands."""
