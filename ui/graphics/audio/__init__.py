"""What is heard, with no device and no clock: `score` says what plays when, and `mixer` turns that into samples."""
