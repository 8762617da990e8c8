"""The `studio` command. Qt is imported only by the subcommands that need it, and only when they run."""
