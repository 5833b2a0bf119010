"""Every score, by the name of its file."""

from models.music.battle import COMMAND, CONTACT
from models.music.camp import CAMP
from models.music.endings import DEFEAT, VICTORY
from models.music.title import TITLE

SCORES = {"title": TITLE, "camp": CAMP, "command": COMMAND, "contact": CONTACT, "victory": VICTORY, "defeat": DEFEAT}
