"""The soldiers act out an exchange."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from asharena.explain.steel_words import named
from asharena.game.hud.theme import CREAM, FLAME, GOLD, SKY, WHITE, Colour
from asharena.game.picture import Event
from asharena.game.playback import Playback
from asharena.game.scene import Stage
from sim.combat.steel.options import means_of
from sim.specs.content import Content

if TYPE_CHECKING:
    from asharena.game.troupe import Troupe

STRIKE = 0.7  # the share of a blow's time on screen at which it lands
HEIGHTS = {"head": 66, "chest": 52, "arms": 48, "belly": 40, "legs": 20}
DEFENCES = {"weapon": "parry", "off_hand": "block", "evasion": "dodge", "body": "block"}
MISHAPS = {"surprised": "Surprised", "clinched": "Clinch", "knocked_out": "Knocked out", "bleeds": "Bleeding"}


def action_of(content: Content, blow: Event) -> str:
    """The clip that comes nearest to a blow."""
    form, zone = content.manoeuvres[blow["form"]], content.hit_zones.get(blow["aim"] or "")
    if form.effect in ("toss", "stop_short"):
        return "throw" if form.effect == "toss" else "lunge"
    if form.unarmed or form.reach == 1 or form.roll == "block":
        return "kick" if "standing" in form.needs else "shove"
    return zone.motion if zone else "swing"


class Acting:
    def __init__(
        self, troupe: "Troupe", stage: Stage, playback: Playback, cry: Callable[[str, str, Colour], None]
    ) -> None:
        self._troupe, self._stage, self._playback, self._cry = troupe, stage, playback, cry
        playback.on_begin.append(self._begin)

    @property
    def _content(self) -> Content:
        return self._troupe.wardrobe.content

    def _begin(self, event: Event) -> None:
        match event["event"]:
            case "exchange":
                self._square_up(event)
            case "colours":
                for unit, colour in event["colours"].items():
                    self._cry(unit, colour.capitalize(), FLAME if colour == "red" else WHITE)
            case "declare" if event["choice"] in self._content.manoeuvres:
                colour = SKY if event["question"] == "defence" and not event["buy"] else GOLD
                self._cry(event["unit"], named(self._content.manoeuvres, event["choice"]), colour)
            case "blow" if event["result"] != "cancelled":
                self._strike(event)
            case "wound" if self._troupe.is_shown(event["unit"]):
                self._wound(event)
            case "mishap" if event["mishap"] == "drops_weapon" and self._troupe.is_shown(event["unit"]):
                self._troupe.soldier(event["unit"]).set_disarmed(True)
            case "mishap" if event["mishap"] in MISHAPS and self._troupe.is_shown(event["unit"]):
                self._cry(event["unit"], MISHAPS[event["mishap"]], FLAME)

    def _square_up(self, exchange: Event) -> None:
        for unit in exchange["fighters"]:
            self._troupe.square_up(unit, exchange)

    def _strike(self, blow: Event) -> None:
        troupe, chest = self._troupe, self._troupe.chest(blow["target"])
        troupe.act(troupe.ready(blow["unit"], "melee", chest), action_of(self._content, blow), STRIKE, chest)
        if blow["defence"]:
            defence = DEFENCES[means_of(self._content.manoeuvres[blow["defence"]])]
            troupe.act(troupe.ready(blow["target"], "melee", troupe.chest(blow["unit"])), defence, STRIKE)

    def _wound(self, wound: Event) -> None:
        unit, region = wound["unit"], self._content.body_regions[wound["region"]]
        x, y, z = self._playback.picture.units[unit].position
        self._stage.effects.sparks((x, y, z + HEIGHTS[region.struck_at]))
        if wound["level"]:
            soldier = self._troupe.soldier(unit)
            soldier.pace = None
            soldier.play("flinch")
            self._cry(unit, f"{named(self._content.body_regions, wound['region'])} {wound['level']}", FLAME)
        else:
            self._cry(unit, "No wound", CREAM)
