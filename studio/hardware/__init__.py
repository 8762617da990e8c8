"""The die and the buttons: the serial driver, and one dialect for each kind of device."""
