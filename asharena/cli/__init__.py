"""The command line. A command imports what it needs when it runs, so that the others start quickly."""

from asharena.cli.app import main

__all__ = ["main"]
