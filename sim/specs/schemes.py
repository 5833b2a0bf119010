"""The turn schemes that content may name. They are found without being imported, which would load the compiler."""

import pkgutil
from pathlib import Path

# By name, the module that holds each as its `SCHEME`. Every folder of sim/schemes is one.
SCHEME_MODULES = {
    folder.name: f"sim.schemes.{folder.name}"
    for folder in pkgutil.iter_modules([str(Path(__file__).parents[1] / "schemes")])
}


def known_scheme(name: str) -> str:
    if name not in SCHEME_MODULES:
        raise ValueError(f"expected one of {', '.join(SCHEME_MODULES)}, found `{name}`")
    return name
