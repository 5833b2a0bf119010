"""The report of `asharena check --balance`."""

from collections.abc import Mapping, Sequence
from typing import Any

from asharena.lab.report.document import (
    PLAIN,
    SHARE,
    Intervals,
    Report,
    ReportTable,
    Section,
    Style,
    Styled,
    TableColumn,
)
from asharena.lab.report.phrases import capital, style_of
from asharena.lab.run.runner import Failure
from asharena.lab.studies.balance import Judgement
from asharena.wording import counted, listed
from sim.specs.balance import Expectation

_COLUMNS = [
    TableColumn("case"),
    TableColumn("measure"),
    TableColumn("found", PLAIN),
    TableColumn("expected"),
    TableColumn("verdict"),
]
_HOLDS, _BROKEN = "#2e6b34", "#b3341f"


def balance_report(
    expectations: Mapping[str, Expectation],
    judgements: Sequence[Judgement],
    seed: int,
    battles: int | None,
    failures: Sequence[Failure],
) -> Report:
    broken = list(dict.fromkeys(each.expectation for each in judgements if not each.holds))
    if broken:
        finding = f"{len(broken)} of {counted(len(expectations), 'expectation')} broke: {listed(broken, 'and')}."
    else:
        finding = "The expectation holds." if len(expectations) == 1 else f"All {len(expectations)} expectations hold."
    remarks = [_described(each) for each in judgements if not each.holds]
    if unsure := sum(not each.sure for each in judgements):
        remarks.append(
            f"{unsure} of {counted(len(judgements), 'verdict')} could go the other way on other seeds, and"
            f" {'is' if unsure == 1 else 'are'} marked as narrow. More --battles would settle that."
        )
    sections = [
        _section(number, name, spec, [each for each in judgements if each.expectation == name], battles)
        for number, (name, spec) in enumerate(expectations.items(), 1)
    ]
    plain = {"holds": not broken, "seed": seed, "verdicts": list(map(_plain, judgements))}
    rows = [[each.expectation, *_row(each)] for each in judgements]
    main_table = ReportTable("verdicts", [TableColumn("expectation"), *_COLUMNS], rows)
    return Report("Balance", f"Seeds from {seed}.", finding, remarks, sections, plain, lambda: main_table, (), failures)


def _described(judgement: Judgement) -> str:
    found = _style(judgement).in_full(judgement.found) if judgement.found else "nothing to measure"
    where = f"{judgement.expectation} ({judgement.case})"
    return f"{where}: for {_label(judgement)}, expected {_expected(judgement)}; found {found}."


def _section(number: int, name: str, spec: Expectation, own: list[Judgement], battles: int | None) -> Section:
    marks = {row: "good" if each.holds else "bad" for row, each in enumerate(own)}
    table = ReportTable(f"expectation_{number}", _COLUMNS, list(map(_row, own)), marks)
    bounded = [(each, each.found) for each in own if each.kind == "bounds" and each.found]
    charts = []
    if len(bounded) > 3:
        first, rows = bounded[0][0], [(each.case, found) for each, found in bounded]
        band = (first.low or 0, max(found.value for _, found in rows) if first.high is None else first.high)
        colours = [_HOLDS if each.holds else _BROKEN for each, _ in bounded]
        charts.append(Intervals(capital(_label(first)), rows, _style(first), band=band, colours=colours))
    size = counted(battles or spec.battles, "crossing" if spec.drill else "battle")
    return Section(
        name, f"{spec.description} In {spec.scenario or spec.drill}, {size} a case.".lstrip(), charts, [table]
    )


def _row(judgement: Judgement) -> list[Any]:
    verdict = ("holds" if judgement.holds else "BROKEN") + ", narrowly" * (not judgement.sure)
    return [
        judgement.case,
        _label(judgement),
        Styled(judgement.found, _style(judgement)),
        _expected(judgement),
        verdict,
    ]


def _label(judgement: Judgement) -> str:
    if judgement.kind == "leads":
        return judgement.measure.statistic.label
    return judgement.measure.label + f", as a share of {judgement.rival}'s" * bool(judgement.rival)


def _style(judgement: Judgement) -> Style:
    is_quotient = judgement.kind == "bounds" and judgement.rival
    return SHARE if is_quotient else style_of(judgement.measure, signed=judgement.kind == "differs")


def _expected(judgement: Judgement) -> str:
    style = _style(judgement)
    if judgement.kind == "differs":
        return "a real change"
    if judgement.kind == "leads":
        return f"over {style.value(judgement.low or 0)}" + f" ({judgement.rival})" * bool(judgement.low)
    ends = (judgement.low, judgement.high)
    low, high = (None if end is None else f"{end * 100:g}%" if style.share else f"{end:g}" for end in ends)
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


def _plain(judgement: Judgement) -> dict[str, Any]:
    names = ("expectation", "kind", "case", "holds", "sure", "low", "high", "rival")
    found = judgement.found and judgement.found.to_plain()
    return {name: getattr(judgement, name) for name in names} | {"measure": judgement.measure.name, "found": found}
