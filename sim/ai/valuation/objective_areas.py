"""The areas that the objectives ask a side to take, reach, guard or deny."""

from sim.battlefield.board import Board
from sim.rules.objectives import objectives_of
from sim.specs.scenario import Zone


class ObjectiveAreas:
    """They change only when a camp changes hands or a trigger fires."""

    def __init__(self, board: Board, side: int) -> None:
        scenario, owners = board.setup.scenario, board.state.camp_owners
        self.objectives, theirs = objectives_of(board, side), objectives_of(board, 1 - side)
        self.to_reach = [scenario.zones[aim.zone or ""] for aim in self.objectives if aim.kind == "reach"]
        self.to_deny = [scenario.zones[aim.zone or ""] for aim in theirs if aim.kind == "reach"]
        self.to_take: list[Zone] = []
        self.to_guard: list[Zone] = []
        for aim in self.objectives:
            if aim.kind in ("capture", "hold") and aim.camp:
                (self.to_guard if owners.get(aim.camp) == side else self.to_take).append(scenario.camps[aim.camp])
        for aim in theirs:
            if aim.kind in ("capture", "hold") and aim.camp:
                (self.to_take if owners.get(aim.camp) == 1 - side else self.to_guard).append(scenario.camps[aim.camp])
        kinds = {aim.kind for aim in self.objectives}
        self.only_defends = not (kinds.isdisjoint(("survive", "hold")) or self.to_take)
        self.hunts_leaders = "kill_leader" in kinds
