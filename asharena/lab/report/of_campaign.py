"""The report of `asharena simulate --campaign`."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from asharena.lab.report.document import PLAIN, SHARE, Headline, Intervals, Report, ReportTable, Section, TableColumn
from asharena.lab.report.phrases import seeds_of
from asharena.lab.run.runner import Batch
from asharena.lab.stats.estimates import Estimate, wilson
from asharena.lab.studies.campaign_job import MOST_TRIES, CampaignJob
from asharena.packs.titles import title_of
from asharena.wording import counted

Entry = dict[str, Any]

_MEANS = {"tries": "tries", "level": "squad's level", "phases": "phases", "rescued": "rescued", "lost": "lost"}
_FIELDS = ("mission", "won", "tries", "level", "phases", "rescued", "lost", "score", "rank")


def campaign_report(job: CampaignJob, seeds: range, batch: Batch) -> Report:
    content, campaign, rows = job.content, job.content.campaigns[job.campaign], dict(batch)
    opponent = job.opponent or campaign.opponent
    played = {
        name: [each for row in rows.values() for each in row if each["mission"] == name] for name in campaign.missions
    }
    names = {name: title_of(content.scenarios, mission.scenario) for name, mission in campaign.missions.items()}
    missions = [_mission(name, names[name], campaign.missions[name].par, entries) for name, entries in played.items()]
    rates = [(names[name], _first_try(entries)) for name, entries in played.items() if entries]
    finished = sum(all(each["won"] for each in row) for row in rows.values())
    plain = {
        "campaign": job.campaign,
        "battles": len(rows),
        "first_seed": seeds.start,
        "players": {"warband": job.player, "enemy": opponent},
        "trained": job.trains,
        "finished": finished,
        "missions": missions,
        "failures": [{"seed": failure.seed, "error": failure.error} for failure in batch.failures],
    }
    title, camp = title_of(content.campaigns, job.campaign), "trains in camp" if job.trains else "never trains"
    setting = f"A {job.player} who {camp}, against a {opponent}; {counted(len(seeds), 'campaign')}, {seeds_of(seeds)}."

    def main_table() -> ReportTable:
        lines = [[seed, *(_cell(each.get(name)) for name in _FIELDS)] for seed, row in rows.items() for each in row]
        return ReportTable("plays", [TableColumn(name) for name in ("seed", *_FIELDS)], lines)

    if not rates:
        return Report(title, setting, "No campaign finished.", [], [], plain, main_table, failures=batch.failures)
    hardest, rate = min(rates, key=lambda each: each[1].value)
    finding = f"The hardest mission is {hardest}, won at the first try in {SHARE.in_full(rate)}."
    words = (
        f"A lost mission is fought again, up to {MOST_TRIES} times in all; after that the warband goes on as if it had "
        "won at the phase limit. Phases, casualties and ranks are those of the try that won."
    )
    section = Section("Missions", words, [Intervals("Won at the first try", rates, SHARE)], [_table(missions, played)])
    through = wilson(finished, len(rows))
    remarks = [f"{SHARE.in_full(through)} of warbands win every mission within {MOST_TRIES} tries."]
    headlines = [Headline("win the first mission", rates[0][1], SHARE), Headline("win them all", through, SHARE)]
    return Report(title, setting, finding, remarks, [section], plain, main_table, headlines, batch.failures)


def _wins(entries: Sequence[Entry]) -> int:
    return sum(each["won"] and each["tries"] == 1 for each in entries)


def _first_try(entries: Sequence[Entry]) -> Estimate:
    return wilson(_wins(entries), len(entries))


def _mission(mission: str, name: str, par: int, entries: Sequence[Entry]) -> Entry:
    rate = _first_try(entries).to_plain() if entries else {}
    means = {key: [each[key] for each in entries if key in each] for key in (*_MEANS, "score")}
    return {
        "id": mission,
        "name": name,
        "battles": len(entries),
        "wins": _wins(entries),
        "win_rate": rate.get("value"),
        "low": rate.get("low"),
        "high": rate.get("high"),
        "par": par,
        **{key: round(fmean(values), 3) if values else None for key, values in means.items()},
        "ranks": dict(Counter(each["rank"] for each in entries if each["won"]).most_common()),
    }


def _table(missions: Sequence[Entry], played: dict[str, list[Entry]]) -> ReportTable:
    columns = [
        TableColumn("mission"),
        TableColumn("played", PLAIN),
        TableColumn("won at the first try", SHARE, bars=True),
    ]
    columns += [
        *(TableColumn(title, PLAIN) for title in _MEANS.values()),
        TableColumn("par", PLAIN),
        TableColumn("usual rank"),
    ]
    rows = [
        [
            each["name"],
            each["battles"],
            _first_try(played[each["id"]]) if each["battles"] else None,
            *(each[key] for key in (*_MEANS, "par")),
            next(iter(each["ranks"]), None),
        ]
        for each in missions
    ]
    return ReportTable("missions", columns, rows)


def _cell(value: Any) -> Any:
    return int(value) if isinstance(value, bool) else value
