"""The on-air picture: a state and a time give a draw list, which a painter replays."""
