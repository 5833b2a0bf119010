"""Everything that a player, the AI, a script or a replay can tell a battle to do."""

from sim.commands.base import (
    COMMANDS,
    Action,
    Command,
    IllegalCommand,
    SoldierCommand,
    Tune,
    UnreadableCommand,
    read_command,
)
from sim.commands.blitz import Activate, Deploy, EndPhase, GiveOrder
from sim.commands.side import Concede, HoldFire, SetAggro
from sim.commands.soldier import (
    Aim,
    Attack,
    AttackStyle,
    Capture,
    EndActivation,
    LockOn,
    Look,
    MeleeStyle,
    Move,
    Proceed,
    Reload,
    Rescue,
    Reserve,
    Retreat,
    Stance,
    Step,
    Suppress,
    Throw,
    UseSkill,
    Wait,
    Watch,
)
from sim.commands.steel import Declare, Defend, Prefer, TakeStance

__all__ = [
    "COMMANDS", "Action", "Activate", "Aim", "Attack", "AttackStyle", "Capture", "Command", "Concede", "Declare",
    "Defend", "Deploy", "EndActivation", "EndPhase", "GiveOrder", "HoldFire", "IllegalCommand", "LockOn", "Look",
    "MeleeStyle", "Move", "Prefer", "Proceed", "Reload", "Rescue", "Reserve", "Retreat", "SetAggro", "SoldierCommand",
    "Stance", "Step", "Suppress", "TakeStance", "Throw", "Tune", "UnreadableCommand", "UseSkill", "Wait", "Watch",
    "read_command",
]  # fmt: skip
