"""How a screen asks for one that it cannot import. Only the shell knows them all, and implements this."""

from abc import ABC, abstractmethod
from pathlib import Path

from asharena.records import Record, Recording
from asharena.warband import Warband


class Navigator(ABC):
    @abstractmethod
    def open_title(self) -> None:
        """Leave everything for the title menu."""

    @abstractmethod
    def open_battle(self, recording: Recording, loaded_from: Path | None = None) -> object:
        """Play on from the recording's latest state."""

    @abstractmethod
    def keep_battle(self, coming: Recording | None = None, loaded_from: Path | None = None) -> bool:
        """Autosave the present battle, unless the one `coming` takes its place. Returns False if that failed."""

    @abstractmethod
    def open_replay(self, record: Record) -> None:
        """Leave everything for the replay viewer."""

    @abstractmethod
    def open_camp(self, warband: Warband) -> None:
        """Leave everything for a campaign's camp."""

    @abstractmethod
    def open_lesson(self, lesson_id: str, attempt: int = 0) -> None:
        """Begin a lesson. Each `attempt` has other luck."""

    @abstractmethod
    def open_saves(self) -> None:
        """Put the load menu on top."""
