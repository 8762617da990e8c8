"""Everything that people see: the command line, the console and the graphics."""
