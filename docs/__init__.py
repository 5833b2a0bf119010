"""The scripts that make and check the manual's pages and pictures."""
