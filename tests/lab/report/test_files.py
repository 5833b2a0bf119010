"""Pages and sheets stand alone, and names from content stay text in them."""

import base64
import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from asharena.lab.report.csv_files import csv_files
from asharena.lab.report.document import PLAIN, Report, ReportTable, TableColumn
from tests.lab.helpers import in_yard, rows_of

NAME = '=<b id="x">$\\x^{戦$&amp;</b>{{7*7}}'


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if data.strip() and self.tags[-1][0] not in ("style", "title"):
            self.texts.append(data.strip())

    def pictures(self, kind):
        sources = [attributes["src"] for tag, attributes in self.tags if tag == "img"]
        return [base64.b64decode(source.partition(",")[2]) for source in sources if f"image/{kind}" in source[:30]]


def test_a_page_stands_alone_leads_with_the_finding_and_keeps_names_as_text(pack, tmp_path):
    side = {"units": [{"id": "zed", "class": NAME, "at": [384, 1080]}]}
    definitions = {"classes": {NAME: {"weapon": NAME}}, "weapons": {NAME: {}}}
    file = pack(json.dumps(definitions | {"scenarios": {"yard": {"name": NAME, "sides": {"red": None, NAME: side}}}}))
    files = ("--report", tmp_path / "page.html", "--csv", tmp_path / "sheets")
    found = json.loads(in_yard("simulate", "--content", file, "--battles", 4, "--json", *files).out)
    page = Page(tmp_path / "page.html")
    assert page.texts[:2] == [NAME, found["finding"]]
    assert not [tag for tag, attributes in page.tags if tag in ("script", "link", "a") or "id" in attributes]
    assert all(attributes["src"].startswith("data:") for _, attributes in page.tags if "src" in attributes)
    assert len(page.pictures("png")) == 3
    for chart in page.pictures("svg"):
        assert any("戦$&amp;</b>{{7*7}} wins" in text for text in ElementTree.fromstring(chart).itertext())
    for group, heading in (("classes", "class"), ("weapons", "weapon")):
        assert f"'{NAME}" in [row[heading] for row in rows_of(tmp_path / "sheets" / f"{group}.csv")]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((text, f"'{text}") for text in ("=1+1", " +x", "-x", "@x", "\tx", "007", "1e3", "3/4", "TRUE", "mar1", "5%")),
        *((text, text) for text in ("knight", "market", "2nd_rank", 'a,"b"\nc', "戦")),
        (-1.5, "-1.5"),
    ],
)
def test_a_spreadsheet_takes_text_for_text(tmp_path, cell, written):
    table = ReportTable("names", [TableColumn("name"), TableColumn("count", PLAIN)], [[cell, 1]])
    ((file, data),) = csv_files(Report("", "", "", [], [], {}, lambda: table), tmp_path / "names.csv")
    file.write_bytes(data)
    assert rows_of(file) == [{"name": written, "count": "1"}]
