"""The tutorial: a lesson is a scenario, and the steps by which the game talks a player through it."""

import re
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from sim.events import EVENT_TYPES, field_names
from sim.specs.base import Count, Ref, Spec, key

Screen = Literal["command", "move", "aim", "facing", "review", "exchange"]
Question = Literal["stance", "colour", "attack", "defence"]
if TYPE_CHECKING:
    EventKind = str
else:
    EventKind = Literal[tuple(EVENT_TYPES)]

KEY_IN_BRACES = re.compile(r"\{([^{}\s]+)\}")
NAMED_KEYS = (
    "space", "enter", "tab", "shift", "escape", "arrow_left", "arrow_right", "arrow_up", "arrow_down",
    "f1", "f2", "f5", "f9", "mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down",
)  # fmt: skip


def _key_name(name: str) -> str:
    if len(name) != 1 and name.lower() not in NAMED_KEYS:
        raise ValueError(f"there is no key `{name}`; expected a single character or one of {', '.join(NAMED_KEYS)}")
    return name.lower()


def _with_key_names(words: str) -> str:
    return KEY_IN_BRACES.sub(lambda found: f"{{{_key_name(found[1])}}}", words)


KeyName = Annotated[str, AfterValidator(_key_name)]
WithKeys = Annotated[str, AfterValidator(_with_key_names)]


class StepGoal(Spec):
    """Something that the player brings about during a step. Everything stated must hold."""

    event: EventKind | None = key(None, "An event of this kind has been shown.")
    having: dict[str, str] = key({}, "Values that the event, or one of its `watchers`, must have.", alias="with")
    times: Count = key(1, "How many such events.", ge=1)
    zone: str | None = key(None, "The step's soldier, or else any of the player's, is in this zone of the scenario.")
    stance: Literal["crouched", "shield_raised"] | None = key(None, "That soldier has this stance.")
    screen: Screen | None = key(None, "The player has come to this screen.")
    question: Question | None = key(None, "An exchange of Steel is asking the player this.")
    pressed: KeyName | None = key(None, "This key has been pressed, on the step's `screen`.", alias="key")

    @model_validator(mode="after")
    def _says_what(self) -> Self:
        if not (self.event or self.zone or self.stance or self.screen or self.question or self.pressed):
            raise ValueError("expected one of `event`, `zone`, `stance`, `screen`, `question` and `key`")
        fields = field_names(self.event) if self.event else []
        for name in self.having:
            if not self.event:
                raise ValueError("`with` needs an `event`")
            if name.lower() not in fields:
                raise ValueError(f"a `{self.event}` event has no `{name}`; expected one of {', '.join(fields)}")
        return self


class Instruction(Spec):
    say: WithKeys = key("", "What there is to understand. With no `task` either, no card is shown.")
    task: WithKeys = key("", "What to do. A key in braces, such as `{f}` or `{enter}`, is shown as the player has it.")
    who: str | None = key(None, "The soldier who must do it.")
    screen: Screen | Literal["any"] = key("any", "Where it is done. A player who is elsewhere is told the way there.")
    mark: str | None = key(None, "A zone or a unit to mark in gold.")
    until: StepGoal | None = key(None, "What completes it. Without this, the player reads it and continues.")
    unless: StepGoal | None = key(None, "What fails it, and takes the battle back to the start of the step.")
    retry: WithKeys = key("", "What went wrong, then.")


class Tutorial(Spec):
    """One lesson."""

    name: str = key("", "Name shown to players.")
    description: str = key("", "What it teaches.")
    scenario: Annotated[str, Ref("scenarios")] = key(..., "Where it is played.")
    side: str | None = key(None, "The player's side; by default, the first.")
    seed: Count = key(1, "Its luck.")
    enemy: Annotated[str, Ref("ai_levels")] | None = key(None, "Who plays the other side; without one, it only reacts.")
    pause: Literal["every", "new_shooter", "hits", "never"] = key("never", "Which reactions open the review.")
    steps: tuple[Instruction, ...] = key(..., "What the player is asked to do, in order.", min_length=1)
    summary: WithKeys = key("", "What to remember, shown at the end.")
