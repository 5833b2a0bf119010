"""The screens of each turn scheme. `turn.scheme` names a folder here, whose `screens.py` defines `SCREENS`."""
