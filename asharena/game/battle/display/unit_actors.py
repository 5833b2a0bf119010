"""The soldiers on the stage: each follows its unit in the shown state, and animates the events that name it."""

import math
from collections.abc import Callable, Sequence

from asharena.game.battle.display.appearance import Appearance, UnitLook
from asharena.game.battle.display.climbs import Climbs
from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import ShownUnit, Xyz, xyz
from asharena.game.scene.actor import Actor
from asharena.game.scene.large_body import LargeBody
from asharena.game.scene.library import BODIES, CLIPS, WEAPONS
from asharena.game.scene.soldier import Soldier
from asharena.game.scene.stage import Stage
from asharena.game.ui.camera.rig import bearing, turn_between
from asharena.game.ui.hud.theme import CREAM, FLAME, GOLD, LEAF, SKY, Colour
from asharena.packs.titles import title_of
from sim.events import Event, of_kind
from sim.events.fighting import AttackEvent, ShotEvent, SkillEvent, ThrowEvent, WindUpEvent
from sim.events.moving import MoveEvent, PushEvent
from sim.events.steel import ExchangeEvent, MishapEvent
from sim.specs.measures import TICKS_PER_SECOND

RELEASE = 0.5  # the share of a shot's or throw's time on screen that passes before the missile leaves


def is_landing(event: MoveEvent | PushEvent) -> bool:
    """Whether it ends with the unit coming down from a drop or a fall."""
    if event["event"] == "push":
        return bool(event.get("fell"))
    return event.get("climb") == "drop" and event.get("progress") == 1


def _actor_for(stage: Stage, look: UnitLook) -> Actor:
    if isinstance(look.model, str) and look.model in BODIES:
        return LargeBody(stage, look.model, look.colour, look.carried, look.body)
    return Soldier(stage, look.model, look.colour, look.carried, look.shield, look.body)


class UnitActors:
    """`float_text(unit, text, colour)` is called for whatever should rise in letters above a soldier."""

    def __init__(
        self, stage: Stage, appearance: Appearance, playback: Playback, float_text: Callable[[str, str, Colour], None]
    ) -> None:
        self.soldiers: dict[str, Actor] = {}
        self.appearance = appearance
        self.stage = stage
        self.playback = playback
        self.float_text = float_text
        self._climbs = Climbs(stage.layout, stage.floors)
        self._shown: dict[str, ShownUnit] = {}
        self._footfalls = 0
        self._walker: str | None = None
        self._release: Callable[[], object] | None = None
        self._style: str | None = None
        playback.on_begin.append(self._begin)
        playback.on_finish.append(self._finish)

    def update(self, lead: float) -> None:
        """Bring every soldier into line with the shown state, `lead` ticks after the latest."""
        event = self.playback.current
        walk = event if event and (event["event"] == "move" or event["event"] == "push") else None
        walker = walk["unit"] if walk else None
        for unit, figure in self.playback.shown.units.items():
            if self._shown.get(unit) is not figure or unit == self._walker != walker:
                self._show(figure)
        self._walker = walker
        if walk:
            self._walk(walk, lead)
        if self._release and self.playback.progress(lead) >= RELEASE:
            self._release()
            self._release = None

    def clear(self) -> None:
        for soldier in self.soldiers.values():
            soldier.destroy()
        self.soldiers.clear()
        self._shown.clear()
        self._release = self._walker = None

    def soldier(self, unit: str) -> Actor:
        if unit not in self.soldiers:
            figure = self.playback.shown.units[unit]
            soldier = self.soldiers[unit] = _actor_for(self.stage, self.appearance.looks[unit])
            soldier.set_prone(figure.prone, at_once=True)
            soldier.place(*figure.position)
            soldier.face(figure.facing, at_once=True)
            soldier.set_fallen(self.lies(figure))
            self._shown.pop(unit, None)
        return self.soldiers[unit]

    def ready(self, unit: str, weapon: str | None, at: Sequence[float]) -> Actor:
        """Have a soldier turn to a point, with the weapon of this slot in hand. A body turns only to strike."""
        soldier = self.soldier(unit)
        if word := self.appearance.looks[unit].weapons.get(weapon or ""):
            soldier.wield(word)
        if weapon == "melee" or not self.appearance.looks[unit].body:
            soldier.face(bearing(self.playback.shown.units[unit].position, at))
        return soldier

    def face_foe(self, unit: str, exchange: ExchangeEvent) -> None:
        if not self.soldier(unit).is_fallen:
            foe = self.chest(exchange["fighters"][unit]["foes"][0])
            self.ready(unit, "melee", foe).aim(foe)

    def ease(self, unit: str) -> None:
        """Have a soldier lower its weapon and stand as last shown."""
        if soldier := self.soldiers.get(unit):
            soldier.aim(None)
            soldier.pace = None
            soldier.face(self.playback.shown.units[unit].facing)

    def cheer(self, unit: str) -> None:
        soldier = self.soldier(unit)
        soldier.aim(None)
        soldier.pace = 0.55  # to last until the camera has come down to it
        soldier.play("cheer")

    def fell(self, unit: str) -> None:
        if self.is_shown(unit) and not self.soldier(unit).is_fallen:
            self.soldier(unit).pace = None
            self.soldier(unit).downed = False
            self.soldier(unit).play("fall")

    def lies(self, figure: ShownUnit) -> bool:
        """Whether it is on the ground: fallen, or under Steel, prone."""
        return figure.presence == "fallen" or not self._impairments(figure).isdisjoint(
            ("prone", "crippled", "helpless")
        )

    def _is_disarmed(self, figure: ShownUnit) -> bool:
        """The status comes only when the exchange is over."""
        mishaps = (
            each["mishap"] for each in of_kind(self.playback.shown.exchange, MishapEvent) if each["unit"] == figure.id
        )
        return "disarmed" in self._impairments(figure) or "drops_weapon" in mishaps

    def _impairments(self, figure: ShownUnit) -> set[str | None]:
        return {self.appearance.content.statuses[status].plight for status in figure.statuses}

    def _show(self, figure: ShownUnit) -> None:
        if figure.presence == "absent" and figure.id not in self.soldiers:
            self._shown[figure.id] = figure
            return
        soldier, before = self.soldier(figure.id), self._shown.get(figure.id)
        self._shown[figure.id] = figure
        soldier.place(*figure.position)
        soldier.move(0, figure.crouched, figure.shield_raised)
        soldier.set_prone(figure.prone, at_once=before is None or before.presence != "field")
        soldier.traverse(*self._climbs.moment(figure.climb, figure.climbed, figure.position))
        if before is None or before.facing != figure.facing:
            soldier.face(figure.facing)
        if self.lies(figure) != soldier.is_fallen and figure.health > 0:
            if before and before.presence == figure.presence == "field":
                soldier.pace = None
                soldier.play("rise" if soldier.is_fallen else "fall")
            else:
                soldier.set_fallen(self.lies(figure))
        exchange = self.playback.shown.exchange_start
        if before is None and exchange and figure.id in exchange["fighters"]:  # as when a save is loaded
            self.face_foe(figure.id, exchange)
        soldier.set_disarmed(self._is_disarmed(figure))
        soldier.downed = figure.fate == "downed" or (
            figure.presence == "field" and "helpless" not in self._impairments(figure)
        )
        presence = "absent" if figure.fate == "rescued" else figure.presence
        {"absent": soldier.hide, "remembered": soldier.ghost}.get(presence, soldier.show)()
        soldier.set_lifeless(presence == "fallen" and figure.fate != "downed")

    def _walk(self, event: MoveEvent | PushEvent, lead: float) -> None:
        figure, soldier = self.playback.shown.units[event["unit"]], self.soldier(event["unit"])
        place, share = self.playback.position(figure.id, lead), self.playback.progress(lead)
        soldier.place(*place)
        if event["event"] == "push" and event.get("fell"):
            soldier.traverse("plunge", self.playback.length * share / TICKS_PER_SECOND / CLIPS["plunge"].duration % 1)
        elif event["event"] == "move":
            climbed = figure.climbed + (event.get("progress", 0) - figure.climbed) * share
            soldier.traverse(*self._climbs.moment(event.get("climb"), climbed, place))
            speed = math.dist(event["from"][:2], event["to"][:2]) * TICKS_PER_SECOND / max(event["ticks"], 1)
            backward = abs(turn_between(event["facing"], bearing(event["from"], event["to"]))) > 120
            soldier.face(event["facing"])
            soldier.aim(None)
            soldier.pace = None
            stoops = figure.crouched or event.get("climb") == "ladder"
            soldier.move(-speed if backward else speed, stoops, figure.shield_raised)
            if event["gait"] == "sprint" and soldier.footfalls != self._footfalls:
                self.stage.effects.dust(xyz(soldier.position), size=0.55)
            self._footfalls = soldier.footfalls

    def _begin(self, event: Event) -> None:
        content = self.appearance.content
        match event["event"]:
            case "wind_up":
                self._begin_wind_up(event)
            case "attack":
                self._begin_attack(event)
            case "shot":
                self._begin_shot(event)
            case "throw":
                self._begin_throw(event)
            case "fall":
                self.fell(event["unit"])
            case "evade" if self.is_shown(event["unit"]):
                self.soldier(event["unit"]).pace = None
                self.soldier(event["unit"]).play("dive")
                self.float_text(event["unit"], "Evades", SKY)
            case "activation" if event["unit"] and self.is_beast(event["unit"]):
                self.soldier(event["unit"]).play("cheer")
            case "skill":
                self.announce(event["unit"], title_of(content.skills, event["skill"]), GOLD)
            case "capture" if self.is_shown(event["unit"]):
                self.soldier(event["unit"]).play("cheer")
                self.announce(event["unit"], "Captured", GOLD)
            case "rescued":
                self.announce(event["unit"], "Rescued", LEAF)
            case "perished":
                self.float_text(event["unit"], "Lost", FLAME)
            case "failed":
                self.announce(event["unit"], "Foiled", CREAM)
            case "health" if event["change"] > 0:  # the combat model shows a loss
                self.announce(event["unit"], f"+{event['change']}", LEAF)
            case "status" if event["on"]:
                self.announce(event["unit"], title_of(content.statuses, event["status"]), SKY)
            case "trait" if event["on"] and event["unit"] == self.playback.shown.mover:
                self.announce(event["unit"], title_of(content.traits, event["trait"]), SKY)
            case "overwatch" if event["order"]:
                self.announce(event["unit"], "On watch" if event["order"] == "watch" else "Suppressing", GOLD)

    def _finish(self, event: Event) -> None:
        self._release = None
        match event["event"]:
            case "shot":
                self._finish_shot(event)
            case "throw":
                self._finish_throw(event)
            case "end_activation":
                for unit in self.soldiers:
                    self._rearm(unit)
                    self.ease(unit)
            case "move" | "push" if is_landing(event) and self.is_shown(event["unit"]):
                self.stage.effects.dust(xyz(event["to"]), size=1.3)
            case "fall" if not self.soldier(event["unit"]).is_fallen:
                self.soldier(event["unit"]).set_fallen(True)

    def chest(self, unit: str) -> Xyz:
        x, y, z = self.playback.shown.units[unit].position
        body = self.appearance.looks[unit].body
        return x, y, z + (0.6 * body[2] if body else 10 if self.playback.shown.units[unit].prone else 45)

    def is_beast(self, unit: str) -> bool:
        """Whether it is a beast in view, which roars as it sets off."""
        model = BODIES.get(str(self.appearance.looks[unit].model))
        return model is not None and "cheer" in model.clips and self.is_shown(unit)

    def is_working(self, wind_up: WindUpEvent) -> bool:
        """Whether this begins a skill that takes tools: laying or lifting a trap, handing out rounds, or repairing."""
        used = next(
            (each for each in of_kind(self.playback.queue, SkillEvent) if each["unit"] == wind_up["unit"]), None
        )
        if used is None or used["tick"] > wind_up["tick"] + wind_up["ticks"]:
            return False
        effects = self.appearance.content.skills[used["skill"]].effects
        return any(each.lay or each.disarm or each.ammo or (each.heal and each.only) for each in effects)

    def is_shown(self, unit: str | None) -> bool:
        return unit is not None and self.playback.shown.units[unit].presence in ("field", "fallen")

    def act(self, soldier: Actor, action: str, share: float, at: Sequence[float] | None = None) -> float:
        """Play an action so that it strikes this share of the way through the event. Returns the seconds left then."""
        seconds = self.playback.length / TICKS_PER_SECOND
        soldier.pace = soldier.play(action, at).strike / (seconds * share) * max(self.playback.rate, 0.1) or None
        return seconds * (1 - share)

    def _begin_wind_up(self, event: WindUpEvent) -> None:
        target = event["target"]
        if event["action"] == "reload":
            self.ready(event["unit"], "ranged", self._ahead(event["unit"])).play("reload")
        elif event["action"] == "rescue" and event["target"]:
            self.ready(event["unit"], None, self.chest(event["target"])).play("kneel")
        elif self.is_working(event):
            at = event["at"] or (self.chest(target) if target and target != event["unit"] else None)
            self.ready(event["unit"], None, at or self._ahead(event["unit"])).play("work")
        elif at := event["at"] or (self.chest(target) if target and self.is_shown(target) else None):
            self.ready(event["unit"], None, at).aim(at)

    def _ahead(self, unit: str) -> tuple[float, float]:
        figure = self.playback.shown.units[unit]
        angle = math.radians(figure.facing)
        return figure.position[0] + math.sin(angle), figure.position[1] + math.cos(angle)

    def _begin_attack(self, event: AttackEvent) -> None:
        self._style = event["style"]
        slot, at = event.get("slot", "ranged") if self._style == "shoot" else "melee", self.chest(event["target"])
        soldier = self.ready(event["unit"], slot, at)
        if self._style == "shoot":
            soldier.aim(at)
        if event["angle"] != "front":
            self.float_text(event["unit"], "From behind" if event["angle"] == "back" else "From the flank", GOLD)

    def _begin_shot(self, event: ShotEvent) -> None:
        if event["weapon"] == "thrown" or not self.is_shown(event["unit"]):
            return
        soldier = self.ready(event["unit"], event.get("slot", event["weapon"]), event["to"])
        if event["weapon"] != "ranged" or not soldier.weapon or not WEAPONS[soldier.weapon].missile:
            style = self._style if event["kind"] == "attack" else None
            self.act(soldier, {"shove": "shove", "spring": "lunge"}.get(style or "", "attack"), 1.0, event["to"])
            return
        soldier.aim(event["to"])
        flight, weapon, end = self.act(soldier, "shoot", RELEASE), soldier.weapon, self._landing(event)
        self._release = lambda: self.stage.effects.missile(weapon, xyz(soldier.muzzle()), end, flight)

    def _landing(self, shot: ShotEvent) -> Xyz:
        """A hit ends on the body; a miss in the ground beside and behind it."""
        x, y, z = shot["to"]
        if shot["hit"]:
            return x, y, z
        angle = math.radians(bearing(shot["from"], shot["to"]) + (25 if shot["seq"] % 2 else -25))
        x, y = x + 70 * math.sin(angle), y + 70 * math.cos(angle)
        return x, y, self.stage.floors.under(x, y, z)

    def _finish_shot(self, event: ShotEvent) -> None:
        if shooter := self.soldiers.get(event["unit"]):
            shooter.pace = None
        target = event["target"]
        if not self.is_shown(target):
            return
        if not event["hit"]:  # the combat model shows a hit
            self.stage.effects.dust(self._landing(event))
            if event["weapon"] == "melee":
                self.soldier(target).play("block")
            self.float_text(target, "Miss", CREAM)

    def _begin_throw(self, event: ThrowEvent) -> None:
        word, path = self.appearance.weapon_word(event["weapon"]), event["path"]
        rise = max(point[2] for point in path) - (path[0][2] + path[-1][2]) / 2
        flight = self.playback.length / TICKS_PER_SECOND * (1 - RELEASE)
        if self.is_shown(event["unit"]):
            soldier = self.ready(event["unit"], None, path[-1])
            soldier.wield(word)
            self.act(soldier, "throw", RELEASE)
        if WEAPONS[word].missile:
            self._release = lambda: self.stage.effects.missile(word, path[0], path[-1], flight, rise)

    def _finish_throw(self, event: ThrowEvent) -> None:
        if event["blast"] and not self.appearance.content.weapons[event["weapon"]].smoke:
            self.stage.effects.blast(event["path"][-1], event["blast"])
        self._rearm(event["unit"])

    def _rearm(self, unit: str | None) -> None:
        if unit in self.soldiers:
            self.soldiers[unit].aim(None)
            self.soldiers[unit].pace = None
            for word in self.appearance.looks[unit].carried[:1]:
                self.soldiers[unit].wield(word)

    def announce(self, unit: str, text: str, colour: Colour) -> None:
        if self.is_shown(unit):
            self.stage.effects.sparkle(self.chest(unit), colour)
            self.float_text(unit, text, colour)
