"""Linear timecode (LTC): reading it from an audio input, and keeping the house clock by it."""
