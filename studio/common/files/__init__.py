"""Where people's files are kept, and how they are read and saved."""
