"""The timeline under the picture: a ruler, the game's fixed moves, and a bar for each way in or out."""
