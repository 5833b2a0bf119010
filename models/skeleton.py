"""The one skeleton that every soldier shares. At rest each joint is unrotated and the limbs hang straight."""

import numpy as np

SIDES = {"left": -1, "right": 1}
MOST_JOINTS = 32  # that the figure shader takes

Joints = dict[str, tuple[str | None, tuple[float, float, float]]]
"""For each joint, its parent and its position at rest. Parents come first."""

# No clip moves `waist`: the game tilts it to aim.
JOINTS: Joints = {
    "pelvis": (None, (0, 0, 33)),
    "hips": ("pelvis", (0, 0, 33)),
    "waist": ("pelvis", (0, 0, 35)),
    "spine": ("waist", (0, 0, 35)),
    "chest": ("spine", (0, 0, 43)),
    "head": ("chest", (0, 0, 56)),
}
for _side, _sign in SIDES.items():
    JOINTS |= {
        f"{_side}_arm": ("chest", (10 * _sign, 0, 52)),
        f"{_side}_forearm": (f"{_side}_arm", (10 * _sign, 0, 41)),
        f"{_side}_hand": (f"{_side}_forearm", (10 * _sign, 0, 30)),
        f"{_side}_thigh": ("hips", (4.4 * _sign, 0, 33)),
        f"{_side}_shin": (f"{_side}_thigh", (4.4 * _sign, 0, 18.5)),
        f"{_side}_foot": (f"{_side}_shin", (4.4 * _sign, 0, 4)),
    }

INDEX = {name: index for index, name in enumerate(JOINTS)}
PARENT = {name: parent for name, (parent, _) in JOINTS.items()}
REST = {name: np.array(position, float) for name, (_, position) in JOINTS.items()}
OFFSET = {name: REST[name] - (REST[parent] if parent else 0) for name, parent in PARENT.items()}
