"""The middle of the window: the picture, the handles over it, and the bars that choose how it is shown."""
