"""Animates the soldiers of an exchange, and sounds its blows and dice."""

from asharena.explain.steel_words import named
from asharena.game.battle.display.battle_sounds import BattleSounds
from asharena.game.battle.display.unit_actors import UnitActors
from asharena.game.ui.hud.theme import CREAM, FLAME, GOLD, SKY, WHITE
from sim.combat.steel.options import means_of
from sim.events import Event
from sim.events.steel import BlowEvent, ExchangeEvent, WoundEvent
from sim.specs.content import Content

STRIKE = 0.7  # the share of a blow's time on screen at which it lands
HEIGHTS = {"head": 66, "chest": 52, "arms": 48, "belly": 40, "legs": 20}
DEFENCES = {"weapon": "parry", "off_hand": "block", "evasion": "dodge", "body": "block"}
MISHAPS = {"surprised": "Surprised", "clinched": "Clinch", "knocked_out": "Knocked out", "bleeds": "Bleeding"}


def action_of(content: Content, blow: BlowEvent) -> str:
    """The clip that comes nearest to a blow."""
    form, zone = content.manoeuvres[blow["form"]], content.hit_zones.get(blow["aim"] or "")
    if form.effect in ("toss", "stop_short"):
        return "throw" if form.effect == "toss" else "lunge"
    if form.unarmed or form.reach == 1 or form.roll == "block":
        return "kick" if "standing" in form.needs else "shove"
    return zone.motion if zone else "swing"


class ExchangeAnimation:
    def __init__(self, actors: UnitActors) -> None:
        self._actors, self._stage, self._playback, self._float_text = (
            actors,
            actors.stage,
            actors.playback,
            actors.float_text,
        )
        actors.playback.on_begin.append(self._begin)

    @property
    def _content(self) -> Content:
        return self._actors.appearance.content

    def _begin(self, event: Event) -> None:
        match event["event"]:
            case "exchange":
                self._face_foes(event)
            case "colours":
                for unit, colour in event["colours"].items():
                    self._float_text(unit, colour.capitalize(), FLAME if colour == "red" else WHITE)
            case "declare" if event["choice"] in self._content.manoeuvres:
                tint = SKY if event["question"] == "defence" and not event["buy"] else GOLD
                self._float_text(event["unit"], named(self._content.manoeuvres, event["choice"]), tint)
            case "blow" if event["result"] != "cancelled":
                self._strike(event)
            case "wound" if self._actors.is_shown(event["unit"]):
                self._wound(event)
            case "mishap" if event["mishap"] == "drops_weapon" and self._actors.is_shown(event["unit"]):
                self._actors.soldier(event["unit"]).set_disarmed(True)
            case "mishap" if event["mishap"] in MISHAPS and self._actors.is_shown(event["unit"]):
                self._float_text(event["unit"], MISHAPS[event["mishap"]], FLAME)

    def _face_foes(self, exchange: ExchangeEvent) -> None:
        for unit in exchange["fighters"]:
            self._actors.face_foe(unit, exchange)

    def _strike(self, blow: BlowEvent) -> None:
        actors, chest = self._actors, self._actors.chest(blow["target"])
        actors.act(actors.ready(blow["unit"], "melee", chest), action_of(self._content, blow), STRIKE, chest)
        if blow["defence"]:
            defence = DEFENCES[means_of(self._content.manoeuvres[blow["defence"]])]
            actors.act(actors.ready(blow["target"], "melee", actors.chest(blow["unit"])), defence, STRIKE)

    def _wound(self, wound: WoundEvent) -> None:
        unit, region = wound["unit"], self._content.body_regions[wound["region"]]
        x, y, z = self._playback.shown.units[unit].position
        self._stage.effects.sparks((x, y, z + HEIGHTS[region.struck_at]))
        if wound["level"]:
            soldier = self._actors.soldier(unit)
            soldier.pace = None
            soldier.play("flinch")
            self._float_text(unit, f"{named(self._content.body_regions, wound['region'])} {wound['level']}", FLAME)
        else:
            self._float_text(unit, "No wound", CREAM)


def sound_event(sounds: BattleSounds, event: Event) -> None:
    playback = sounds.playback
    if event["event"] == "blow" and event["result"] != "cancelled":
        sounds.play_at(playback.position(event["unit"]), "swing")
        sounds.due = STRIKE, _sound_of(sounds.actors.appearance.content, event), playback.position(event["target"])
    elif event["event"] == "roll" and playback.length:
        sounds.signal("dice")


def _sound_of(content: Content, blow: BlowEvent) -> str:
    if blow["result"] == "hit":
        return "hit"
    means = means_of(content.manoeuvres[blow["defence"]]) if blow["defence"] else ""
    return {"weapon": "parry", "off_hand": "block"}.get(means, "miss")
