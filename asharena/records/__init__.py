"""Saves and recordings, which are one kind of file. Reading or listing them never imports numba; playing on does."""

from asharena.records.folder import SaveEntry, list_saves, save_path
from asharena.records.record import HUMAN, Record, RecordError, Summary
from asharena.records.recording import Recording
from asharena.records.storage import SUFFIX, read_record, write_record
from asharena.records.verification import first_difference

__all__ = [
    "HUMAN",
    "SUFFIX",
    "Record",
    "RecordError",
    "Recording",
    "SaveEntry",
    "Summary",
    "first_difference",
    "list_saves",
    "read_record",
    "save_path",
    "write_record",
]
