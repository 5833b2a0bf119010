"""A battlefield on screen: stage, soldiers, camera and labels, all following one playback."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from panda3d.core import Vec3

from asharena.explain.lineup import Lineup
from asharena.game.battle.display.ambience import Ambience
from asharena.game.battle.display.appearance import Appearance, UnitLook
from asharena.game.battle.display.area_marks import RingStyle, camp_or_zone, floor_of
from asharena.game.battle.display.battle_sounds import BattleSounds
from asharena.game.battle.display.collapses import Collapses
from asharena.game.battle.display.combat_display import CombatDisplay
from asharena.game.battle.display.cutaway import Cutaway
from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import ShownState, xyz
from asharena.game.battle.display.stature import SOLDIER_RADIUS, looking_over, radius_of, scale_of, top_of
from asharena.game.battle.display.tags import Elsewhere, Tags
from asharena.game.battle.display.traps import TrapDisplay
from asharena.game.battle.display.unit_actors import UnitActors
from asharena.game.scene.effects import Cloud
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Removable, Sketch, sketch
from asharena.game.scene.stage import SkyLook, Stage
from asharena.game.scene.structures import Cuts
from asharena.game.ui.app import BaseApp
from asharena.game.ui.camera.rig import ClearShare, Pose, Rig, sighting
from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud.canvas import Layer
from asharena.game.ui.hud.theme import AMBER, CREAM, GOLD, Colour
from sim.space.space import Space
from sim.specs.content import Content
from sim.specs.scenario import Scenario, Zone

PICK_RADIUS = 22  # points
LIFE_SIZE_DISTANCE = 1500  # from farther off, soldiers are enlarged like the pieces of a board game
PERSONAL_SPACE = 62  # a soldier nearer than this to the camera would fill the picture
FLAG_SPACE = 520  # so would a camp's flag
LARGEST_PIECE = 2.6
SOLDIER_HEIGHT = 100  # as far as it hides another, with its hat


def _stands_between(feet: Vec3, look: UnitLook, eye: Vec3, subject: Vec3) -> bool:
    radius, height = (look.body[0] / 2 + 8, look.body[2] + 16) if look.body else (SOLDIER_RADIUS, SOLDIER_HEIGHT)
    line = (subject - eye).xy
    share = (feet - eye).xy.dot(line) / max(line.length_squared(), 1)
    nearest = eye + (subject - eye) * share
    is_before = share > 0 and (1 - share) * line.length() > SOLDIER_RADIUS
    return is_before and (feet - nearest).xy.length() < radius and feet.z - SOLDIER_RADIUS < nearest.z < feet.z + height


def _look_of(content: Content, shown: ShownState) -> SkyLook:
    light, weather = shown.sky
    return content.lights[light].look if light else "day", content.weathers[weather].look if weather else "clear"


class Field:
    """Shows `playback.shown`. Whoever owns the field feeds and advances the playback."""

    def __init__(
        self, app: BaseApp, content: Content, scenario: Scenario, space: Space, shown: ShownState, combat: CombatDisplay
    ) -> None:
        quality = app.settings.quality
        self.space = space
        self.combat = combat
        self.shows_flags = True
        self.fired_triggers: Callable[[], Sequence[int]] = tuple  # if unknown, they are taken to fire as listed
        self.first_cast = Lineup(content, scenario)  # as the battle began; `appearance` has the latest tuning
        self.playback = Playback(shown)
        self.stage = Stage(app.base, space.layout, None if quality == "auto" else quality, _look_of(content, shown))
        self.cutaway = Cutaway(self.stage, lambda: self.space)
        self.rig = Rig(app.base, space.layout, self._obstacles)
        self.tags = Tags(app.canvas, self.rig, self.playback)
        self.actors = UnitActors(
            self.stage, Appearance(app.base, content, scenario), self.playback, self.tags.float_text
        )
        self.sounds = BattleSounds(app.sound, self.playback, self.actors, self.rig, space.layout)
        self._traps = TrapDisplay(self.stage, self.playback, self.actors)
        self._collapses = Collapses(self.stage, self.playback, self.rig, space.layout)
        combat.animate(self.actors)
        combat.add_sounds(self.sounds)
        self._ambience = Ambience(app.sound, space.layout.spec.palette)
        self.only_unit: str | None = None  # the only soldier to be drawn
        self._app = app
        self._marks: dict[Hashable, Removable] = {}
        self._sketches: dict[Hashable, Sketch] = {}
        self._clouds: dict[Hashable, Cloud] = {}
        self._size = 1.0
        self._lowered_flags: set[str] = set()
        self._follow_settings()
        if problems := self.stage.problems + self.appearance.problems:
            app.notify(f"A model is left out. {problems[0]}")

    @property
    def shown(self) -> ShownState:
        return self.playback.shown

    @property
    def appearance(self) -> Appearance:
        return self.actors.appearance

    @property
    def label_layer(self) -> Layer:
        return self.tags.layer

    def begin_tick(self) -> None:
        self.playback.rest()

    def begin_panels(self) -> None:
        """The top mode sets the exposure gauge again if it still wants it."""
        self.tags.beat = None

    def begin_frame(self, headroom: float) -> None:
        """Bring the soldiers up to date. `headroom` is the share of the window that panels take at the top."""
        self.actors.update(self._app.lead)
        self.rig.headroom = headroom

    def glide(self) -> None:
        self.rig.glide()

    def cut_to(self, shown: ShownState, appearance: Appearance | None = None) -> None:
        """Show another state at once, as after loading, seeking or a change of viewer."""
        self.playback.reset(shown)
        self.only_unit = None
        self.actors.clear()
        self.actors.appearance = appearance or self.appearance
        self._follow_settings()
        self.tags.clear()
        self.stage.effects.clear()
        self._clouds.clear()
        self._app.refresh()

    def draw(self, sketches: Iterable[Sketch]) -> None:
        """Show these marks, the camps, zones, traps, smoke and broken cover, and nothing else."""
        if self.shown.broken != self.space.broken:
            self.space = Space(self.space.layout, self.shown.broken)
        floors_changed = self.stage.show_solids(self.shown.broken | self._collapses.falling)
        self._sketches = {each.key: each for each in (*self._places(), *self._traps.sketches(), *sketches)}
        self._draw_marks(anew=floors_changed)
        for key in self._clouds.keys() - set(self.shown.smoke):
            self._clouds.pop(key).remove()
        for cloud in set(self.shown.smoke) - self._clouds.keys():
            self._clouds[cloud] = self.stage.effects.smoke(*cloud)

    def stage_storey(self) -> None:
        """Cut away at once what the camera, as it stands, should not show."""
        if self.rig.pose and self.stage.cut_away(self.cutaway.cuts_for(self.rig.pose)):
            self._draw_marks(anew=True)

    def film(self, pose: Pose, dt: float) -> None:
        """Move the camera toward a pose, and everything else on by `dt` seconds."""
        self._follow_settings()
        self.rig.size = self._app.canvas.size
        self.rig.update(self._collapses.pose() or pose, dt)
        shown = self.rig.pose or pose
        self._size = min(max(shown.distance / LIFE_SIZE_DISTANCE, 1.0), LARGEST_PIECE)
        self.stage_storey()
        self.tags.elsewhere = self._on_other_storeys(shown)
        self._hide_obstructions(shown)
        hidden = (name for name, each in self.actors.soldiers.items() if each.root.is_hidden())
        self.tags.out_of_shot = [name for name in hidden if name not in self.tags.elsewhere]
        self.stage.leave_unpainted(() if self._app.canvas.root.is_hidden() else self._app.canvas.opaque)
        self.stage.show_sky(_look_of(self.appearance.content, self.shown))
        self.stage.drawn_map = shown.overhead
        self.stage.focus = shown.pivot if shown.overhead < 0.5 else None
        self.stage.update(dt, dt * min(self.playback.rate or 1.0, 4.0))
        self.tags.update(self.appearance, self._app.lead, dt, self._size, shown.overhead > 0.5)
        self.sounds.update(self._app.lead)
        self._ambience.update(dt, *_look_of(self.appearance.content, self.shown))

    def feet(self, unit: str) -> tuple[float, float, float]:
        """Where a unit is drawn in this frame."""
        return self.playback.position(unit, self._app.lead)

    def past_shoulder(self, unit: str, target: str) -> Pose:
        """The view past one soldier at another: on the right, unless the left or a higher place sees more."""
        feet, there = self.feet(unit), self.feet(target)
        sides = [looking_over(self.appearance.looks[unit], sighting(feet, there, left)) for left in (False, True)]
        poses = [*sides, *(replace(pose, pitch=pose.pitch + 12, fov=pose.fov + 10) for pose in sides)]
        return max(poses, key=lambda pose: min(self.rig.reach(pose), 0.9) + 0.3 * self.share_seen(pose, there))

    def halo(self, unit: str, colour: Colour = GOLD, radius: float = 40) -> Sketch:
        """A ring under a unit. `radius` is for a soldier, and a body's clears its corners by as much."""
        if body := self.appearance.looks[unit].body:
            radius += math.hypot(*body[:2]) / 2 - SOLDIER_RADIUS
        return sketch(Marks.ring, self.shown.units[unit].position, radius, colour, width=4, fill=0.3)

    def share_seen(self, pose: Pose, feet: Sequence[float]) -> float:
        """How much of a soldier who stands there is hidden by no solid, and by no other soldier."""
        eye, across, place = Vec3(*pose.pivot) + pose.arm() * self.rig.reach(pose), pose.axes()[1], Vec3(*feet)
        others = ((Vec3(*figure.position), self.appearance.looks[figure.id]) for figure in self.shown.standing())
        crowded = any(_stands_between(*other, eye, place + Vec3(0, 0, 50)) for other in others)
        spots = [place + across * side + Vec3(0, 0, up) for side in (-14, 14) for up in (24, 64)]
        clear_share = self._obstacles(pose)
        return sum(clear_share(spot, eye) >= 1 for spot in spots) / len(spots) / (1 + crowded)

    def unit_at(self, pixel: Pixel, among: Iterable[str]) -> str | None:
        """Whichever of these units is drawn nearest to a pixel, if any is drawn there."""
        misses = {unit: self._miss(pixel, unit) for unit in among}
        return min((unit for unit in misses if misses[unit] < 1), key=misses.__getitem__, default=None)

    def goal_zones(self) -> list[Zone]:
        """Those that an objective names, now or later."""
        scenario, goals = self.appearance.scenario, set()
        order = dict.fromkeys([*self.fired_triggers(), *range(len(scenario.triggers))])
        replacements = [scenario.triggers[trigger].objectives for trigger in order]
        for name, side in scenario.sides.items():
            in_turn = [side.objectives, *(each[name] for each in replacements if name in each)]
            goals |= {goal.zone for each in in_turn[self.shown.new_objectives.count(name) :] for goal in each}
        return [zone for name, zone in scenario.zones.items() if name in goals]

    @property
    def reach_height(self) -> float:
        """How far above and below itself a zone holds."""
        return self.appearance.content.rulesets[self.appearance.scenario.ruleset].melee.reach_height

    def destroy(self) -> None:
        for mark in self._marks.values():  # a sketch may have drawn outside the stage
            mark.remove()
        self._marks.clear()
        self.tags.layer.node.remove_node()
        self.rig.release()
        self.stage.destroy()
        self._ambience.close()

    def _follow_settings(self) -> None:
        settings = self._app.settings
        self.stage.still = self.tags.still = self.rig.cuts = settings.reduced_motion
        if self.appearance.colour_blind != settings.colour_blind:
            self.appearance.set_colours(settings.colour_blind)
            self.actors.clear()
            self.actors.update(0)
            self.tags.clear()
            self._app.refresh()

    def _draw_marks(self, anew: bool) -> None:
        """Marks lie on the floors that are drawn, so they are all made `anew` when those change."""
        for key in [key for key in self._marks if anew or key not in self._sketches]:
            self._marks.pop(key).remove()
        for key in self._sketches.keys() - self._marks.keys():
            self._marks[key] = self._sketches[key].make(self.stage.marks)

    def _obstacles(self, pose: Pose) -> ClearShare:
        return partial(self.clear_share, cuts=self.cutaway.cuts_for(pose))

    def _on_other_storeys(self, shown: Pose) -> dict[str, Elsewhere]:
        """The soldiers whose floor is cut away, and from above those under a floor or a roof."""
        if not self.stage.structures:
            return {}
        places = {name: xyz(soldier.position) for name, soldier in self.actors.soldiers.items()}
        return {name: where for name, place in places.items() if (where := self.cutaway.whereabouts(place, shown))}

    def _hide_obstructions(self, shown: Pose) -> None:
        """Size the soldiers for this distance, and take away whoever would hide the one whom the camera is on."""
        pivot, eye, soldiers = Vec3(*shown.pivot), self.rig.eye, self.actors.soldiers.values()
        has_subject = not shown.overhead and any((each.position - pivot).xy.length() < 1 for each in soldiers)
        for name, soldier in self.actors.soldiers.items():
            is_close_up = not shown.overhead and name in self.tags.named
            in_the_way = self.only_unit not in (None, name)
            in_the_way |= self.tags.elsewhere.get(name) == "above" and not is_close_up
            look, feet = self.appearance.looks[name], Vec3(soldier.position)
            in_the_way |= (feet + Vec3(0, 0, 55) - eye).length() < PERSONAL_SPACE + radius_of(look) - SOLDIER_RADIUS
            is_upright = look.body is not None or not (soldier.is_fallen or soldier.is_prone)
            in_the_way |= has_subject and is_upright and _stands_between(feet, look, eye, pivot)
            (soldier.root.hide if in_the_way else soldier.root.show)()
            if abs(soldier.scale - (scale := scale_of(look, self._size))) > 1e-3:
                soldier.scale = scale
        camps = self.appearance.scenario.camps.items()
        struck = {name for name, camp in camps if math.dist((*camp.at[:2], shown.pivot[2]), self.rig.eye) < FLAG_SPACE}
        struck = struck if self.shows_flags else set(self.appearance.scenario.camps)
        if struck != self._lowered_flags:
            self._lowered_flags = struck
            self._app.refresh()

    def _miss(self, pixel: Pixel, unit: str) -> float:
        """The distance from a pixel to a soldier's picture, where 1 is the farthest that counts as pointing at it."""
        (x, y, z), look = self.feet(unit), self.appearance.looks[unit]
        top = top_of(look, self.shown.units[unit], self._size) - 6 * self._size
        low, high = self.rig.project((x, y, z)), self.rig.project((x, y, z + top))
        if not low or not high:
            return math.inf
        height, least = math.dist(low, high), PICK_RADIUS * self._app.canvas.scale
        if look.body:
            least = max(least, 1.1 * radius_of(look) * self.rig.pixels_per_unit(Vec3(x, y, z)))
        across = (pixel[0] - (low[0] + high[0]) / 2) / max(height * 0.3, least * 0.8)
        return math.hypot(across, (pixel[1] - (low[1] + high[1]) / 2) / max(height * 0.6, least))

    def _places(self) -> list[Sketch]:
        scenario, colours = self.appearance.scenario, self.appearance.colours
        marks = []
        for name, camp in scenario.camps.items():
            colour, is_flying = colours.get(self.shown.camps[name] or "", CREAM), name not in self._lowered_flags
            style = RingStyle(colour, 4, 0.14, dashed=True) if is_flying else RingStyle(colour, dashed=True)
            marks.append(camp_or_zone(self.space, self.reach_height, camp, style))
            marks += [sketch(Marks.flag, floor_of(self.space, camp), colour)] * is_flying
            if shape := self.appearance.shapes.get(self.shown.camps[name] or ""):
                edge = (camp.at[0], camp.at[1] - camp.radius, *floor_of(self.space, camp)[2:])
                marks.append(sketch(Marks.token, edge, colour, "circle" if shape == "disc" else shape, 10))
        goal = RingStyle(AMBER, 5, 0.35, dashed=True)
        return [*marks, *(camp_or_zone(self.space, self.reach_height, zone, goal) for zone in self.goal_zones())]

    def clear_share(self, start: Vec3, end: Vec3, cuts: Cuts | None = None) -> float:
        """The share of a straight line that is free of solids and terrain, but for what is cut away."""
        return self.cutaway.first_drawn(start, end, cuts or {})[0]
