"""The steps of `studio render`: check what is asked for, read what is to be drawn, and write it."""
