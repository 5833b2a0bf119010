"""A module for each subcommand, and for each larger option of one."""
