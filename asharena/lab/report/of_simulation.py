"""The report of `asharena simulate`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from asharena.lab.report import phrases, standings
from asharena.lab.report.document import (
    DIGITS,
    PLAIN,
    SHARE,
    Bars,
    Cell,
    Chart,
    Headline,
    Intervals,
    MapPlot,
    Report,
    ReportTable,
    Section,
    TableColumn,
)
from asharena.lab.report.phrases import style_of
from asharena.lab.stats.estimates import Estimate
from asharena.lab.stats.measures import GAITS, VERDICTS, Measure, wins
from asharena.lab.studies.recipe import Recipe
from asharena.lab.studies.simulation import Simulation
from asharena.wording import counted, listed

_ATTACK_COLUMNS = {"damage": "damage", "kills": "kills", "survival": "survival", "from reaction": "reaction_share"}
_MOVING = {"walk": "walking", "run": "running", "sprint": "sprinting"}


def simulation_report(found: Simulation, recipe: Recipe) -> Report:
    seeds = range(found.first_seed, found.first_seed + found.battles)
    title = phrases.title_of(found.matchup)
    setting = f"{phrases.setting_of(found.matchup)}; {counted(found.battles, 'battle')}, {phrases.seeds_of(seeds)}."
    main_table, plain = lambda: phrases.battles_table([("", found)]), found.to_plain()
    if not found.results:
        return Report(title, setting, "No battle finished.", [], [], plain, main_table, failures=found.failures)
    sections = [_outcomes(found), _heatmaps(found), _classes(found), _weapons(found), _gaits(found), _verdicts(found)]
    if found.matchup.spec.duel:
        sections = [sections[0], sections[2]]
    elif not found.column("ticks").any() and not found.column("activations").any():  # a scheme with no clock
        sections = sections[:4]
    if found.ids["manoeuvres"]:
        sections.insert(3, _manoeuvres(found))
    figures = {**_team_wins(found), "draws": Measure("draws"), "phases a battle": Measure("phases")}
    figures["reaction damage"] = Measure("reaction_share")
    headlines = [
        Headline(label, estimate, style_of(measure))
        for label, measure in figures.items()
        if (estimate := found.estimate(measure))
    ]
    sections.append(_worth_watching(found, recipe))
    remarks = [*standings.remarks(found), *_remarks(found)]
    return Report(
        title, setting, standings.finding(found), remarks, sections, plain, main_table, headlines, found.failures
    )


def _team_wins(found: Simulation) -> dict[str, Measure]:
    """Each team's win rate, by its label."""
    teams = found.matchup.spec.teams()
    return {f"{listed(team, 'and')} {'wins' if len(team) == 1 else 'win'}": wins(team[0]) for team in teams}


def _remarks(found: Simulation) -> Iterator[str]:
    if not found.matchup.spec.duel and (share := found.estimate(Measure("reaction_share"))):
        rates = {word: found.estimate(Measure("damage_by_distance", "gaits", gait)) for gait, word in _MOVING.items()}
        costs = ", ".join(f"{PLAIN.value(rate.value)} {word}" for word, rate in rates.items() if rate)
        cost = f" For each 1,000 units moved it costs this much health: {costs}." if costs and share.value else ""
        yield f"Reaction fire deals {SHARE.in_full(share)} of all damage.{cost}"
    damage = _by_damage(found, "classes")
    if len(damage) > 1 and (ends := list(damage.items()))[0][1]:
        (best, most), (worst, least) = ends[0], ends[-1]
        yield f"Of the classes, {best} deals the most damage, {most:.0f} a soldier, and {worst} the least, {least:.0f}."


def _by_damage(found: Simulation, group: str) -> dict[str, float]:
    ratios = {name: found.ratio(Measure("damage", group, name)) for name in sorted(found.ids[group])}
    return dict(sorted(((name, ratio.value) for name, ratio in ratios.items() if ratio), key=lambda each: -each[1]))


def _outcomes(found: Simulation) -> Section:
    teams, by_side = _team_wins(found), phrases.side_colours(found.wins)
    colours = [by_side[each.id] for each in teams.values()]
    rates = list(teams.items())
    rates += [(f"{level} wins", Measure("wins", "levels", level)) for level in sorted(found.ids["levels"])]
    rates += [(f"{side}'s squad wins", Measure("wins", "squads", side)) for side in sorted(found.ids["squads"])]
    rates += [("the opener wins", Measure("opener_wins"))] * ("opening" in found.matchup.swap)
    rates += [("the guest's side wins", Measure("guest_wins")), ("draws", Measure("draws"))]
    rows: list[tuple[str, Estimate]] = [(label, rate) for label, each in rates if (rate := found.estimate(each))]
    phases = found.column("phases").astype(int).tolist()
    lengths = range(min(phases), max(phases) + 1)
    outcomes = {label: found.column("wins", "sides", each.id) for label, each in teams.items()}
    outcomes["draw"] = found.column("draws")
    series = {label: np.bincount(phases, won)[lengths.start :].tolist() for label, won in outcomes.items()}
    charts: list[Chart] = [
        Intervals("Share of battles", rows, SHARE, found.matchup.even_share, colours=colours),
        Bars("Battles by length", list(map(str, lengths)), series, "phases", True, [*colours, phrases.GREY]),
    ]
    endings = Counter(result.ending for result in found.results).most_common()
    length = found.estimate(Measure("phases"))
    assert length
    text = f"A battle lasts {PLAIN.in_full(length)} phases. Endings: "
    text += ", ".join(f"{str(ending).replace('_', ' ')} {count:,}" for ending, count in endings) + "."
    totals = {label: int(ratio.above.sum()) for label, each in rates if (ratio := found.ratio(each))}
    counts: list[list[Cell]] = [[label, totals[label], rate] for label, rate in rows]
    table = ReportTable(
        "outcomes", [TableColumn("outcome"), TableColumn("battles", PLAIN), TableColumn("share", SHARE)], counts
    )
    table.on_page = False
    return Section("Who wins", text, charts, [table])


def _classes(found: Simulation) -> Section:
    columns = _ATTACK_COLUMNS | {"damage taken": "taken"}
    if found.column("activations").any():
        columns["activations"] = "activations"
    table = phrases.group_table(found, "classes", "class", columns, _by_damage(found, "classes"))
    return Section("Classes", "For one soldier in one battle. Damage is health that enemies lost.", tables=[table])


def _weapons(found: Simulation) -> Section:
    columns = _ATTACK_COLUMNS | {"hits": "hit_rate", "range": "range"}
    table = phrases.group_table(found, "weapons", "weapon", columns, _by_damage(found, "weapons"))
    text = "For all who carry it, in one battle. Survival is its bearer's, and range the mean distance of a hit."
    return Section("Weapons", text, tables=[table])


def _manoeuvres(found: Simulation) -> Section:
    tables = []
    for kind in ("attack", "defence"):
        uses = {name: found.column(f"{kind}s", "manoeuvres", name).sum() for name in sorted(found.ids["manoeuvres"])}
        used = sorted((name for name in uses if uses[name]), key=lambda name: -uses[name])
        columns = {f"share of {kind}s": f"{kind}_share", "wins": "success"}
        tables.append(replace(phrases.group_table(found, "manoeuvres", kind, columns, used), name=f"{kind}s"))
    return Section("Manoeuvres", "Of the blows of Steel that were rolled. A feint counts as an attack.", tables=tables)


def _gaits(found: Simulation) -> Section:
    columns = {"share of the clock": "time_share", "share of reaction damage": "damage_share"}
    columns |= {"damage a second": "damage_a_second", "per 1,000 units": "damage_by_distance"}
    text = (
        "What the mover was doing when it was hit; one who winds up an action is still. The computer picks"
        " its gait by the danger, so these figures mix rules and habits. For the rules alone, use asharena probe."
    )
    return Section(
        "Reaction damage by gait", text, tables=[phrases.group_table(found, "gaits", "gait", columns, GAITS)]
    )


def _verdicts(found: Simulation) -> Section:
    shares = {name: share for name in VERDICTS if (share := found.estimate(Measure("share", "verdicts", name)))}
    ranked = sorted(shares.items(), key=lambda each: (each[0] != "fired", -each[1].value))
    columns = [TableColumn("verdict"), TableColumn("the watcher"), TableColumn("share", SHARE, bars=True, brief=True)]
    table = ReportTable("verdicts", columns, [[name, VERDICTS[name], share] for name, share in ranked], {0: "notable"})
    text = "At each exposure test, every watcher either fires or gives the first thing that stopped it."
    return Section("Why watchers held fire", text, tables=[table])


def _heatmaps(found: Simulation) -> Section:
    place = found.matchup.content, found.matchup.scenario
    routes = [(colour, found.routes[side]) for side, colour in phrases.side_colours(found.wins).items()]
    plots = [
        MapPlot("Routes", "Where each side moved.", *place, routes),
        MapPlot("Reaction fire", "Where movers drew it.", *place, [(phrases.FIRE, found.fire)]),
        MapPlot("Deaths", "Where soldiers fell.", *place, [("#6b1f7c", found.deaths)]),
    ]
    text = "North is up. A stronger colour means more often; marks are where the soldiers start."
    return Section("On the ground", text, plots, printed=False)


def _worth_watching(found: Simulation, recipe: Recipe) -> Section:
    phases, fire = found.column("phases"), found.column("reaction_damage")
    picks = {"of middling length": np.argsort(phases, kind="stable")[len(phases) // 2], "the shortest": phases.argmin()}
    picks |= {"the longest": phases.argmax(), "the most reaction damage": fire.argmax()}
    rows = [
        [why, found.results[place].seed, found.results[place].winner or "draw", int(phases[place])]
        for why, place in picks.items()
    ]
    table = ReportTable(
        "worth_watching",
        [TableColumn("battle"), TableColumn("seed", DIGITS), TableColumn("winner"), TableColumn("phases", PLAIN)],
        rows,
    )
    command = recipe.command("--watch", str(rows[0][1]))
    return Section("Battles to watch", "Any seed opens in the viewer.", tables=[table], commands=[command])
