"""Campaign saves. In camp a warband has a file of its own; in a battle it is part of the battle's save."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from asharena.files import write_whole
from asharena.paths import saves_folder
from asharena.records import RecordError, formats, save_path
from asharena.records.autosaves import AUTOSAVE, free_path, is_autosave
from asharena.records.folder import modified
from asharena.records.record import Record
from asharena.warband.pack_updates import brought_up_to_date
from asharena.warband.progress import CampaignProgress, Member
from asharena.warband.warband import Warband
from sim.core.hashing import Plain
from sim.core.schemas import first_complaint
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


def autosave_stem(campaign: str) -> str:
    return f"{AUTOSAVE} ({campaign})"


def autosave_camp(warband: Warband, before: Warband) -> None:
    """Replace the autosave that holds the warband as it was `before`, or else begin one. Raises `RecordError`."""
    same = (
        each.path for each in list_camps(warband.content) if each.warband and each.warband.progress == before.progress
    )
    own = next(filter(is_autosave, same), None)
    write_camp(warband, own or free_path(autosave_stem(warband.progress.campaign), SUFFIX))


def to_plain(warband: Warband) -> Plain:
    return {"format": FORMAT, "version": VERSION, "progress": warband.progress.model_dump(mode="json")}


def read_progress(plain: object, *within: str) -> CampaignProgress:
    """Raises `RecordError` if it is damaged. `within` is its place in a battle's save."""
    try:
        stored = formats.upgraded(plain, FORMAT, VERSION, MIGRATIONS).get("progress")
    except RecordError as error:
        raise RecordError(": ".join((*within, str(error)))) from None
    try:
        progress = CampaignProgress.model_validate(stored)
    except ValidationError as error:
        raise RecordError(first_complaint(error, *within, "progress")) from None
    if fault := next(_inconsistencies(progress), None):
        raise RecordError(".".join((*within, "progress", fault)))
    return progress


def check_warband(record: Record) -> None:
    """Raises `RecordError` if the warband of a mission's save is damaged. It need not fit the content."""
    if record.warband is not None:
        read_progress(record.warband, "warband")


def from_plain(content: Content, plain: object) -> Warband:
    """Raises `RecordError` if it is damaged, or needs something that this content lacks."""
    progress = read_progress(plain)
    if missing := next(_missing(content, progress), None):
        raise RecordError(f"it needs the {missing}; start the game with the --content that it was played with")
    return brought_up_to_date(Warband(content, progress))


def require_replaceable(path: Path) -> None:
    """Raises `RecordError` if a camp there would destroy a file of another kind, or a newer version's camp."""
    formats.require_replaceable(path, FORMAT, VERSION)


def write_camp(warband: Warband, path: Path) -> None:
    """Raises `RecordError`, and leaves an older file untouched, on any failure or if the new one would not open."""
    require_replaceable(path)
    with formats.saving(path):
        from_plain(warband.content, plain := to_plain(warband))
        write_whole(path, json.dumps(plain, indent=1).encode())


def read_camp(content: Content, path: Path) -> Warband:
    """Raises `RecordError`, naming the file and the cause."""
    with formats.opening(path):
        if formats.unpacked_size(path) > formats.MAX_UNCHECKED_BYTES:
            raise RecordError(f"it is larger than a camp's limit of {formats.MAX_UNCHECKED_BYTES >> 20} MB")
        return from_plain(content, formats.parsed(path))


def list_camps(content: Content) -> list[CampEntry]:
    """Every camp in the saves folder, newest first. An unreadable one is listed with its problem."""
    entries = []
    for path in sorted(saves_folder().glob(f"[!.]*{SUFFIX}")):
        try:
            entries.append(CampEntry(path, modified(path), read_camp(content, path), None))
        except RecordError as error:
            entries.append(CampEntry(path, modified(path), None, str(error)))
    return sorted(entries, key=lambda entry: entry.modified, reverse=True)


def _inconsistencies(progress: CampaignProgress) -> Iterator[str]:
    everyone = (*progress.members, *progress.lost)
    if not everyone:
        yield "members: there is nobody, living or lost"
    first: dict[str, Member] = {}
    for index, member in enumerate(progress.members):
        # One character who has joined twice is mended on opening.
        if first.setdefault(member.id, member).name != member.name:
            yield f"members[{index}].id: two members share the id `{member.id}`"
    numbers = [int(found[1]) for member in everyone if (found := re.fullmatch(r"recruit #([0-9]{1,18})", member.id))]
    if max(numbers, default=0) > progress.hired:
        yield f"hired: it is {progress.hired}, but there is a `recruit #{max(numbers)}`"


def _missing(content: Content, progress: CampaignProgress) -> Iterator[str]:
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
