"""The first window, from which everything else can be started."""
