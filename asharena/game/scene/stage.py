"""The scene of one map: terrain, solids, soldiers, marks and effects."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import NodePath, Point3, Texture, Vec3, Vec4

from asharena.game.scene import compass, scenery, weather
from asharena.game.scene.actor import Actor
from asharena.game.scene.cameras import SNAPSHOT, SUN, Finish, Sun, snapshot
from asharena.game.scene.display import Quality, best_quality
from asharena.game.scene.effects import Effects
from asharena.game.scene.floors import SAME_FLOOR, Floors
from asharena.game.scene.joinery import ladder, wall_pieces
from asharena.game.scene.lamps import lamp_posts, lamplight
from asharena.game.scene.land import Land
from asharena.game.scene.marks import DASH, Marks
from asharena.game.scene.moods import mood_of, under_low_sun
from asharena.game.scene.pack_props import PackProps
from asharena.game.scene.palette import PALETTES, PAPER
from asharena.game.scene.paper import Lighting, margin, masking_tape, mood_inputs, sheet, sun_direction
from asharena.game.scene.sharpness import Sharpness
from asharena.game.scene.solids import Solids, trim_mesh, trimmings
from asharena.game.scene.structures import Cuts, find_structures
from asharena.game.scene.tall_grass import TallGrass, grass_texture
from asharena.game.scene.terrain import Ground
from sim.space.fixtures import PlacedLink
from sim.space.layout import Layout
from sim.specs.sky import LightLook, WeatherLook

NEAR, FAR = 6.0, 40_000.0
EDGE_COLOUR = (0.5, 0.22, 0.14, 0.85)
COARSE_PIXEL = 1.5  # units of a figure that one pixel covers
TUFT_SPACING = {"low": 160, "high": 34}

SkyLook = tuple[LightLook, WeatherLook]
FAIR_DAY: SkyLook = ("day", "clear")


class Stage:
    """Draws a layout through `base.cam`. It runs no task: call `update` once a frame, after moving the camera.

    `drawn_map` (0 to 1) turns the landscape into a map for the command view. Foliage and smoke between the camera and
    `focus` are rubbed out. While it is `still`, water, flags, grass, rain and smoke do not stir.
    """

    def __init__(self, base: ShowBase, layout: Layout, quality: Quality | None = None, sky: SkyLook = FAIR_DAY) -> None:
        self.quality: Quality = quality or best_quality(base)
        self.drawn_map = 0.0
        self.still = False
        self.sharpness = Sharpness()
        self.focus: Sequence[float] | None = None
        self.soldiers: list[Actor] = []
        self.root = base.render.attach_new_node("stage")
        self._taped: tuple[Sequence[float], ...] = ()
        self._tape: NodePath = NodePath()
        self._base, self.layout, self._seconds = base, layout, 0.0
        self._mask, self._background = base.camNode.camera_mask, base.get_background_color()
        base.camNode.camera_mask = self._mask & ~(SUN | SNAPSHOT)
        palette, is_high = under_low_sun(PALETTES[layout.spec.palette], sky[0]), self.quality == "high"
        self.palette, self._falling = palette, NodePath("nothing falls")
        self.sky: SkyLook | None = None
        self._lighting = Lighting(self.root, palette, layout.heights, layout.size)
        self.floors = Floors(layout)
        self.structures = find_structures(layout, self.floors)
        self.cuts: Cuts = {}
        self._build(Land(layout, palette))
        self._sun = Sun(base, self.root, layout, sun_direction(palette), live=is_high)
        self._finish: Finish | None = None
        self.marks = Marks(self.root, self.floors)
        self.effects = Effects(self.root)
        self.show_sky(sky)
        self.update(0)

    def _build(self, land: Land) -> None:
        is_high = self.quality == "high"
        trees = scenery.woods(land, 1 if is_high else 0.35)
        self._grass = TallGrass(land, thrifty=not is_high)
        self._grass.root.reparent_to(self.root)
        if self._grass.solids:
            self.root.set_shader_input("tall_grass", grass_texture(self.layout))
        casters = np.delete(self.layout.solids, sorted(self._grass.solids))
        self._ground = Ground(land, None if is_high else casters)
        if self.layout.lamps:
            self.root.set_shader_input("lamplight", lamplight(self.layout))
        raised = [lamp for lamp in self.layout.lamps if lamp.z > self.height_at(lamp.x, lamp.y) + SAME_FLOOR]
        self._raised_lamps = {lamp: lamp_posts([lamp], land.palette, not is_high) for lamp in raised}
        others = [lamp for lamp in self.layout.lamps if lamp not in raised]
        for posts in (
            *self._raised_lamps.values(),
            *([lamp_posts(others, land.palette, not is_high)] if others else []),
        ):
            posts.reparent_to(self.root)
        self._solids = Solids(
            self.layout.solids,
            land.palette,
            not is_high,
            trim=trimmings(self.layout),
            structures=self.structures,
            walls=wall_pieces(self.layout),
            lamplit=bool(self.layout.lamps),
        )
        self._ladders = {link: self._solids.add(trim_mesh(ladder(link, self.floors))) for link in self.layout.links}
        self._solids.root.reparent_to(self.root)
        self._pack_props = PackProps(self.layout)
        self._pack_props.root.reparent_to(self.root)
        self.problems = self._pack_props.problems
        self._take_away(frozenset())
        self._woods = Solids(trees, land.palette, thrifty=not is_high, tolerance=5 if is_high else 12).root
        self._woods.set_name("woods")
        self._tufts, self._margins = (
            scenery.tufts(land, TUFT_SPACING[self.quality], not is_high),
            compass.margins(self.layout),
        )
        self._sky = scenery.sky()
        page = NodePath("margin") if is_high else margin()  # the finishing pass draws a finer one
        page.hide(SNAPSHOT)
        for part in (self._ground.root, self._woods, self._tufts, self._margins, self._sky, page):
            part.reparent_to(self.root)
            part.hide(SUN)
        width, length = self.layout.size
        edge = Marks(self.root).outline([(0, 0), (width, 0), (width, length), (0, length)], EDGE_COLOUR, dashed=True)
        edge.root.set_shader_input("stroke", Vec4(3, 2 * DASH, True, True), priority=1)  # it fades with distance

    def update(self, dt: float, world_dt: float | None = None) -> None:
        """Move on by `dt` seconds. Soldiers and effects follow `world_dt` instead, if it is given: 0 freezes them."""
        world_dt = dt if world_dt is None else world_dt
        self._seconds += 0 if self.still else dt
        self._fit_the_window()
        self._set_view(self.drawn_map, self.focus, self._height)
        background = Vec3(*self._mood.haze) * (1 - self.drawn_map) + Vec3(*PAPER) * self.drawn_map
        for region in self._base.camNode.display_regions:
            region.window.set_clear_color(Vec4(background, 1))
        # From high up a farther near plane keeps depths exact, and tufts are smaller than a pixel.
        height = self._base.cam.get_z(self.root) - self.layout.heights.max()
        self._base.camLens.set_near_far(max(NEAR, height / 20), FAR)
        (self._tufts.hide if height > 1200 or self._mood.snow else self._tufts.show)()
        for soldier in self.soldiers:
            soldier.update(dt, world_dt)
        self._detail_for(self._base.cam.get_pos(self.root), self._base.camLens.get_vfov(), self._height)
        self.effects.update(world_dt)

    def show_sky(self, look: SkyLook) -> None:
        """Paint everything under this light and weather."""
        if look != self.sky:
            self.sky, self._mood = look, mood_of(self.palette, *look)
            self.root.set_shader_inputs(**mood_inputs(self._mood))
            scenery.paint_sky(self._sky, self._mood, self.palette.peaks)
            self._falling.remove_node()
            self._falling = weather.falling(self._mood, thrifty=self.quality == "low")
            self._falling.reparent_to(self.root)

    def leave_unpainted(self, rects: tuple[Sequence[float], ...]) -> None:
        """At low quality, save the work of painting what panels hide. Rectangles are in shares of the window."""
        if self.quality == "low" and rects != self._taped:
            self._tape.remove_node()
            self._taped, self._tape = rects, masking_tape(rects)
            self._tape.reparent_to(self.root)
            self._tape.hide(SUN | SNAPSHOT)

    def height_at(self, x: float, y: float) -> float:
        """The height of the ground."""
        return self.layout.height_at(x, y)

    def show_solids(self, removed: Iterable[int]) -> bool:
        """Show every solid except those with these indices. Returns whether a floor has come or gone."""
        if (indices := frozenset(int(index) for index in removed)) == self._removed:
            return False
        self._take_away(indices)
        self._sun.redraw()
        return self._show_floors()

    @property
    def ladders(self) -> list[PlacedLink]:
        """Those that are drawn."""
        return [link for link, path in self._ladders.items() if not path.is_hidden()]

    def cut_away(self, cuts: Cuts) -> bool:
        """Open these structures, and close the others. Returns whether a floor has come or gone."""
        if cuts == self.cuts:
            return False
        opened, self.cuts = self.cuts.keys(), cuts
        self._solids.cut(cuts)
        if opened != cuts.keys() and self._pack_props.has_models:
            self._take_away(self._removed)
        return self._show_floors()

    def picture(
        self,
        eye: Sequence[float],
        target: Sequence[float],
        fov: float = 30,
        size: tuple[int, int] = (320, 240),
        without: Iterable[Actor] = (),
    ) -> Texture:
        """The world from another viewpoint, drawn at once, with no marks and none of the soldiers in `without`."""
        left_out = [soldier.root for soldier in without]
        for root in left_out:
            root.hide(SNAPSHOT)
        self._set_view(0, None, size[1])
        self._detail_for(Point3(*eye), fov, size[0])
        picture = snapshot(self._base, self.root, Point3(*eye), Point3(*target), fov, size)
        self._set_view(self.drawn_map, self.focus, self._height)
        for root in left_out:
            root.show(SNAPSHOT)
        return picture

    def destroy(self) -> None:
        """Remove everything, and give the camera back as it was found."""
        if self.root.is_empty():
            return
        for soldier in list(self.soldiers):
            soldier.destroy()
        self.marks.clear()
        self.effects.clear()
        self._sun.destroy()
        if self._finish:
            self._finish.destroy()
        self._base.camNode.camera_mask = self._mask
        self._base.set_background_color(self._background)
        self.root.remove_node()

    def _fit_the_window(self) -> None:
        window, is_low = (
            (max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)),
            self.quality == "low",
        )
        size = self.sharpness.size_for(window) if is_low else window
        wanted = None if is_low and size == window else size
        if wanted != (self._finish and self._finish.size):
            if self._finish:
                self._finish.destroy()
            inputs = self._lighting.inputs | {"sheet": sheet(1 + size[1] // 1300)}
            self._finish = Finish(self._base, inputs, size, is_low) if wanted else None
            self.root.set_shader_input("sheet", inputs["sheet"])
        self._height = size[1]

    def _detail_for(self, eye: Point3, fov: float, pixels: int) -> None:
        """At low quality, a soldier who is small in the picture has fewer triangles."""
        if self.quality == "low":
            pixel = 2 * math.tan(math.radians(fov / 2)) / pixels
            for soldier in self.soldiers:
                soldier.set_coarse((soldier.position - eye).length() * pixel / soldier.scale > COARSE_PIXEL)

    def _take_away(self, solids: frozenset[int]) -> None:
        self._removed = solids
        opened = {int(self.structures[number].members[0]) for number in self.cuts}  # a model cannot be cut
        self._grass.show_all_but(solids)
        self._solids.show_all_but(solids | self._grass.solids | self._pack_props.show_all_but(solids | opened))

    def _show_floors(self) -> bool:
        """Tell the floors which of them are drawn, and hide the ladders and lamps that have lost one."""
        cut_away = [
            index
            for number, heights in self.cuts.items()
            for index in self.structures[number].members[self.structures[number].solids["top"] > heights].tolist()
        ]
        changed = self.floors.leave_out(self._removed, cut_away)
        for link, path in self._ladders.items():
            stands = all(self.floors.under(x, y, z + 1) > z - 1 for x, y, z in (link.foot, link.head))
            (path.show if stands and not self.floors.is_cut_away(link.foot) else path.hide)()
        for (x, y, z, _), path in self._raised_lamps.items():
            (path.show if self.floors.under(x, y, z + 1, shown_only=True) > z - 1 else path.hide)()
        return changed

    def _set_view(self, drawn_map: float, focus: Sequence[float] | None, height: int) -> None:
        self._lighting.frame[0] = (self._seconds, drawn_map, min(1, 720 / height), min(height, 720))
        self._lighting.focus[0] = (0, 0, 0, 0) if focus is None else (focus[0], focus[1], focus[2], 1)
        self._ground.show_as_map(drawn_map)
        (self._woods.hide if drawn_map >= 1 else self._woods.show)()
        (self._margins.show if drawn_map >= 1 else self._margins.hide)()
        (self._sky.hide if drawn_map >= 1 else self._sky.show)()
