"""All the definitions that a battle can draw on."""

from sim.specs.balance import Drill, Expectation
from sim.specs.base import Spec, key
from sim.specs.campaign import Campaign
from sim.specs.effects import Order, Skill, Status, Trait
from sim.specs.gear import Item, Weapon
from sim.specs.manoeuvres import Manoeuvre
from sim.specs.map import Map, Prop
from sim.specs.ruleset import Ruleset
from sim.specs.scenario import Scenario
from sim.specs.sky import Light, Weather
from sim.specs.soldier import SoldierClass
from sim.specs.steel import BodyRegion, Hazard, HitZone, SteelItem, SteelWeapon
from sim.specs.tactics import AiLevel
from sim.specs.training import TrainedAbility
from sim.specs.tutorial import Tutorial

UNPLAYED = ("campaigns", "drills", "expectations", "lessons")  # sections that a single battle has no use for


class Content(Spec):
    """Resolved content: each section maps ids to definitions."""

    rulesets: dict[str, Ruleset] = key({}, "The numbers of the battle rules.")
    weapons: dict[str, Weapon] = key({}, "Ranged, melee and thrown weapons.")
    items: dict[str, Item] = key({}, "Armour, shields and trinkets.")
    statuses: dict[str, Status] = key({}, "Passing conditions, such as burning.")
    traits: dict[str, Trait] = key({}, "Quirks that apply under a condition.")
    skills: dict[str, Skill] = key({}, "Actions that cost movement.")
    orders: dict[str, Order] = key({}, "Effects bought with command points.")
    classes: dict[str, SoldierClass] = key({}, "Kinds of soldier.")
    lights: dict[str, Light] = key({}, "Times of day.")
    weathers: dict[str, Weather] = key({}, "Kinds of weather.")
    props: dict[str, Prop] = key({}, "Groups of solids that maps place by name.")
    maps: dict[str, Map] = key({}, "Battlefields.")
    scenarios: dict[str, Scenario] = key({}, "Battles.")
    ai_levels: dict[str, AiLevel] = key({}, "Computer players.")
    abilities: dict[str, TrainedAbility] = key({}, "What classes train in a campaign.")
    campaigns: dict[str, Campaign] = key({}, "Linked missions for one warband.")
    drills: dict[str, Drill] = key({}, "Crossings under fire, for `probe` and for expectations.")
    expectations: dict[str, Expectation] = key({}, "What `check --balance` holds the content to.")
    lessons: dict[str, Tutorial] = key({}, "The lessons of the tutorial, in the order in which they are played.")
    manoeuvres: dict[str, Manoeuvre] = key({}, "The attacks and defences of Steel.")
    steel_weapons: dict[str, SteelWeapon] = key({}, "What weapons are under Steel.")
    steel_items: dict[str, SteelItem] = key({}, "What armour and shields are under Steel.")
    hit_zones: dict[str, HitZone] = key({}, "Where a blow of Steel may be aimed.")
    body_regions: dict[str, BodyRegion] = key({}, "The wound tables of Steel.")
    hazards: dict[str, Hazard] = key({}, "Ground that needs a terrain roll under Steel.")

    @property
    def standalone(self) -> list[str]:
        """The scenarios that are no campaign's mission, no lesson's, and no duel."""
        taken = {mission.scenario for campaign in self.campaigns.values() for mission in campaign.missions.values()}
        taken |= {lesson.scenario for lesson in self.lessons.values()}
        return [name for name, scenario in self.scenarios.items() if name not in taken and not scenario.duel]
