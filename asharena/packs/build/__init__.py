"""Nodes to specs: packs are merged, `extends` and `--set` applied, and each value converted and validated."""
