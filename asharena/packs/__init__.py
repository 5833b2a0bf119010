"""Content packs: YAML to specs, strictly, with messages that name the place and the cause. Loading needs no numba."""

from asharena.packs.loading import Loaded, load, load_content
from asharena.packs.problems import ContentError, Mark, Problem

__all__ = ["ContentError", "Loaded", "Mark", "Problem", "load", "load_content"]
