"""The die and the buttons: the serial protocol, its driver and a simulator that speaks it."""
