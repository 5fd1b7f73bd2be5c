"""The manual's links lead somewhere, and its examples run."""

import doctest
import re
from pathlib import Path

import pytest

from finca.report import report

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_has_its_target(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_python_pages_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("FINCA_PATIENCE", "60")
    failed, tried = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert failed == 0 and tried > 30


def test_the_computer_pages_example_runs():
    page = str(ROOT / "docs" / "computer.md")
    assert doctest.testfile(page, module_relative=False, encoding="utf-8") == (0, 5)


def test_the_python_page_names_every_key_of_the_monitor(recorded):
    table = (ROOT / "docs" / "python.md").read_text("utf-8").split("monitor --json")[1]
    keys = ["game", "seq", "action", *report(recorded(2).state)]
    assert [key for key in keys if f"`{key}`" not in table] == []
