"""What the words and signs on screen mean. Wherever one of these is a whole label, it has this for its tooltip."""

from asharena.game.hud.art import Emblem

WORDS = {
    "Movement": "How far this soldier may go in one activation. The blue line on the ground shows where it ends.",
    "Stamina": "Sprinting and some skills use it up. Part of it returns in each of your phases.",
    "Next exposure test": "When this fills, each enemy who has spotted you takes a look, and may fire.",
    "one action": "An attack, throw, skill or order to watch. You may move both before it and after.",
    "Armour": "Takes something off the damage of each hit.",
    "To win": "The battle ends as soon as one side has done what it must.",
    "Who is watching": "How far each enemy that you know of has got toward firing at this soldier.",
    "On the way": "What the route under the pointer is likely to cost, counting only the enemies that you know of.",
    "From there": "Who could see you at the end of the route, and your chance to hit them from there.",
    "Likely damage": "The average over many tries. One try may cost nothing, or much more.",
    "Risk of dying": "The chance that this soldier falls before the end of the route.",
    "Stopped short": "The chance that the soldier does not get to the end of the route.",
    "to kill": "The chance that the target falls to this attack.",
    "Activate": "Spend a command point to move and act with this soldier.",
    "Hold fire": "This soldier will not fire during the enemy’s phase.",
    "Orders": "Spend command points on help for the whole side, or for one soldier.",
    "Reserves": "Bring a waiting soldier on at a camp that you hold.",
    "Priorities": "Choose which enemies your soldiers fire on first during the enemy’s phase.",
    "End phase": "Hand over to the other side.",
    "Enemy sight": "Show how far and how widely every known enemy can see.",
    "Why?": "See who fired on the last move and why, and why the others did not.",
    "Waypoint, or stop": "Bend the route through the spot under the pointer, or halt a soldier who is on the way.",
    "Safest route": "Let the forecast look for a less dangerous way to the same spot.",
    "Danger": "Colour the ground by how dangerous it is to stand there.",
    "Sprint": "Hold it to cross open ground in fewer exposure tests. It uses stamina.",
    "Wait": "Stand still and let time pass. Enemies go on looking.",
    "Crouch": "Show less of yourself, above all behind low cover.",
    "Shield": "Raise it to hide part of your body from enemies in front.",
    "Attack": "Choose a target and see the odds. Nothing is spent until you confirm.",
    "Actions": "Skills, thrown weapons, watching a spot, and all else that this soldier can do.",
    "Finish": "Choose which way to face, and end this soldier’s activation.",
    "Undo": "Take back movement that drew no shot and revealed nothing.",
    "Lock on": "Face this enemy, so that you may move inside its zone of control.",
    "Rescue": "Get a friend who is down off the field, alive. It takes this activation’s action.",
    "Run through": "Force your way through zones of control, and risk a parting blow.",
}

SIGNS: dict[Emblem, str] = {
    "medal": "A command point. Each buys one activation, and a soldier may be activated more than once.",
    "unaware": "Unaware: this enemy has not spotted the mover.",
    "spotted": "Spotted: this enemy has seen the mover, but has no shot just now.",
    "aiming": "Aiming: this enemy is getting ready. Break its line of sight.",
    "firing": "About to fire: one more clear look, and this enemy may shoot.",
}
