"""A warband on disk. In camp it has a file of its own; in a battle it rides in the battle's save."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from asharena.paths import saves_folder
from asharena.records import RecordError, save_path
from asharena.records.folder import modified
from asharena.records.record import Plain, first_complaint
from asharena.records.storage import opening, unpack, upgraded, write_file
from asharena.warband.progress import Progress
from asharena.warband.warband import Warband
from sim.specs.content import Content

SUFFIX = ".ashcamp"
FORMAT = "asharena warband"
VERSION = 1
# MIGRATIONS[n] turns the plain values of version n into those of version n + 1.
MIGRATIONS: dict[int, Callable[[Plain], Plain]] = {}


@dataclass(frozen=True)
class CampEntry:
    """One camp in the saves folder. It has either a warband or a problem."""

    path: Path
    modified: datetime
    warband: Warband | None
    problem: str | None

    @property
    def name(self) -> str:
        return self.path.stem

    def describe(self) -> str:
        warband = self.warband
        if warband is None:
            return ""
        where = f"in camp before mission {len(warband.progress.victories) + 1}" if warband.open_missions else "finished"
        return f"{warband.title}: {where}."


def camp_path(name: str) -> Path:
    return save_path(name).with_suffix(SUFFIX)


def autosave_name(campaign: str) -> str:
    """Each campaign has its own, which no other battle replaces."""
    return f"Autosave ({campaign})"


def campaign_of(plain: Plain) -> str:
    """The campaign of a battle's warband, which need not fit the content."""
    progress = plain.get("progress")
    return str(progress.get("campaign")) if isinstance(progress, dict) else "campaign"


def to_plain(warband: Warband) -> Plain:
    return {"format": FORMAT, "version": VERSION, "progress": warband.progress.model_dump(mode="json")}


def from_plain(content: Content, plain: object) -> Warband:
    """Raises `RecordError` if it is damaged, or needs something that this content lacks."""
    try:
        progress = Progress.model_validate(upgraded(plain, FORMAT, VERSION, MIGRATIONS).get("progress"))
    except ValidationError as error:
        raise RecordError(f"its warband is damaged ({first_complaint(error)})") from None
    if missing := next(_missing(content, progress), None):
        raise RecordError(f"it needs the {missing}; start the game with the --content that it was played with")
    if len({member.id for member in progress.members}) < len(progress.members):
        raise RecordError("its warband is damaged (two members share an id)")
    if progress.opponent not in content.ai_levels:
        progress = progress.but(opponent=content.campaigns[progress.campaign].opponent)
    return Warband(content, progress)


def write_camp(warband: Warband, path: Path) -> None:
    """On any failure this raises `RecordError`, and an older file is untouched."""
    write_file(path, json.dumps(to_plain(warband), indent=1).encode())


def read_camp(content: Content, path: Path) -> Warband:
    """Raises `RecordError`, naming the file and the cause."""
    with opening(path):
        return from_plain(content, json.loads(unpack(path)))


def list_camps(content: Content) -> list[CampEntry]:
    """Every camp in the saves folder, newest first. An unreadable one is listed with its problem."""
    entries = []
    for path in sorted(saves_folder().glob(f"[!.]*{SUFFIX}")):
        try:
            entries.append(CampEntry(path, modified(path), read_camp(content, path), None))
        except RecordError as error:
            entries.append(CampEntry(path, modified(path), None, str(error)))
    return sorted(entries, key=lambda entry: entry.modified, reverse=True)


def _missing(content: Content, progress: Progress) -> Iterator[str]:
    if progress.campaign not in content.campaigns:
        yield f"campaign `{progress.campaign}`"
        return
    everyone, schools = (*progress.members, *progress.lost), progress.schools
    gear = [*progress.stores, *(piece for member in progress.members for piece in member.gear)]
    trained = [ability for school in schools.values() for ability in school.points]
    for kind, names, known in (
        ("mission", [each.mission for each in progress.victories], content.campaigns[progress.campaign].missions),
        ("class", [*schools, *(member.class_id for member in everyone)], content.classes),
        ("trait", [trait for member in progress.members for trait in member.traits], content.traits),
        ("item", [item for member in progress.members for item in member.keepsakes], content.items),
        ("item or weapon", gear, content.items | content.weapons),
        ("ability", [*progress.revealed, *progress.researched, *trained], content.abilities),
    ):
        yield from (f"{kind} `{name}`" for name in names if name not in known)
