"""The areas that the objectives ask a side to take, reach, guard or deny."""

from sim.battlefield.board import Board
from sim.rules.camps import holds_camp
from sim.rules.objectives import objectives_of
from sim.specs.scenario import Zone


class ObjectiveAreas:
    """They change only when a camp changes hands or a trigger fires."""

    def __init__(self, board: Board, side: int) -> None:
        scenario, hostile = board.setup.scenario, board.teams.hostile[side]
        self.objectives = objectives_of(board, side)
        theirs = [
            (enemy, aim) for enemy, against in enumerate(hostile) if against for aim in objectives_of(board, enemy)
        ]
        self.to_reach = [scenario.zones[aim.zone or ""] for aim in self.objectives if aim.kind == "reach"]
        self.to_deny = [scenario.zones[aim.zone or ""] for _, aim in theirs if aim.kind == "reach"]
        self.to_take: list[Zone] = []
        self.to_guard: list[Zone] = []
        for aim in self.objectives:
            if aim.kind in ("capture", "hold") and aim.camp:
                (self.to_guard if holds_camp(board, side, aim.camp) else self.to_take).append(scenario.camps[aim.camp])
        for camp in dict.fromkeys(aim.camp for _, aim in theirs if aim.kind in ("capture", "hold") and aim.camp):
            is_lost = any(holds_camp(board, enemy, camp) for enemy, _ in theirs)
            (self.to_take if is_lost else self.to_guard).append(scenario.camps[camp])
        kinds = {aim.kind for aim in self.objectives}
        self.only_defends = not (kinds.isdisjoint(("survive", "hold")) or self.to_take)
        self.hunts_leaders = "kill_leader" in kinds
