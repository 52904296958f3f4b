"""Impress, LibreOffice's options and menus, and its German interface."""

import re
import zipfile

import openpyxl
import pytest

from desktop_agent.planner.fullview import FullView
from desktop_agent.planner.situation import Situation
from tests.support.desk import until
from tests.support.entries import add_entry

pytestmark = pytest.mark.slow
SETTINGS = ".config/libreoffice/4/user/registrymodifications.xcu"


def test_impress(desk):
    result = desk.do(
        'launch "libreoffice-impress" within 1m',
        'click button "Close" in dialog "Select a Template" within 30s',
        'if dialog "Tip of the Day*" within 3s: click button "OK"',
        'select "Screen 4:3" in combobox "Format"',
        'read combobox "Orientation" as orientation',
        'fill textbox "PresentationTitle" with "A draft"',
        'fill textbox "PresentationSubtitle" with "teh figures (c)\\n1. north\\nsouth"',
        'fill textbox "PresentationTitle" with "Q3 for Zoë"',
        'menu "Slide > New Slide"',
        'select "Title Only" in list "Layouts"',
        'fill textbox "PresentationTitle" with "Outlook"',
        'click item "Slide 1"',
        'expect text "Q3 for Zoë"',
        'menu "File > Save As"',
        'choose file "~/q3.odp"',
        'expect file "~/q3.odp" within 20s',
    )
    assert result.outputs == {"orientation": "Landscape"}
    with zipfile.ZipFile(desk.home / "q3.odp") as saved:
        content, styles = (saved.read(name).decode() for name in ("content.xml", "styles.xml"))
    paragraphs = re.findall(r"<text:p[ >].*?</text:p>", content)
    words = [re.sub("<.*?>", "", paragraph) for paragraph in paragraphs]
    assert words == ["Q3 for Zoë", "teh figures (c)", "1. north", "south", "Outlook"]
    assert 'presentation:class="outline"' not in content
    assert re.search(r'page-width="(28cm|11.02\d*in)" fo:page-height="(21cm|8.26\d*in)"', styles)
    assert [e.role for e in desk.look().elements if "Q3" in f"{e.name} {e.value}"] == ["textbox"]


def as_a_model_reads(agent, view):
    desktop = agent._session.desktop
    snapshot = desktop.read(desktop.windows()[0])
    return view.lines(Situation(snapshot, desktop.menus(snapshot), [], [], desktop.home, []))


def test_options_and_menus(desk):
    desk.do('launch "libreoffice-calc" within 1m', 'expect dialog "Tip of the Day*" within 20s')
    assert not [element.name for element in desk.look().elements if "ocr" in element.states]
    desk.do('click button "OK"')

    agent, view = desk.agent(), FullView("hide the status bar", 3000)
    lines = as_a_model_reads(agent, view)
    assert 'menu "View > Status Bar" (checked)' in lines
    assert any(line.startswith('In menu "Format > Columns": "Width"') for line in lines)
    assert any(re.match('In menu "Edit": .*"Find and Replace"', line) for line in lines)
    assert agent.do('menu "View > Status Bar"').ok
    assert 'menu "View > Status Bar" (not checked)' in as_a_model_reads(agent, view)

    desk.do(
        'menu "Tools > Options"',
        'double-click item "Load/Save" within 20s',
        'click item "General" after item "Load/Save"',
        'check checkbox "Save AutoRecovery information every"',
        'fill textbox "*time interval*" with "7"',
        'select "Spreadsheet" in combobox "Document type"',
        'select "Excel 2007–365 (*.xlsx)" in combobox "Always save as"',
        'expect combobox "Document type" is "Spreadsheet"',
    )
    refused = desk.attempt('select "Poem" in combobox "Document type"')
    assert 'has no option "Poem"' in refused.error and '"Presentation"' in refused.error
    desk.do('click button "OK"')
    until(lambda: "Calc MS Excel 2007 XML" in desk.read(SETTINGS), 30)
    assert re.search(r'TimeIntervall"[^>]*><value>7<', desk.read(SETTINGS))


def test_calc_in_german(desk, tmp_path):
    desk.tool("localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8")
    german = f"env LOCPATH={tmp_path} LANG=de_DE.UTF-8 LANGUAGE=de"
    add_entry(desk.home, "libreoffice-calc", f"{german} libreoffice --calc")
    result = desk.do(
        'launch "libreoffice-calc" within 1m',
        'click button "OK" in dialog "Tipp des Tages*" within 20s',
        'fill cell "A1" with "Größe"',
        'fill cell "A2" with "1,5"',
        'fill cell "A3" with "2"',
        'fill cell "A4" with "=SUMME(A2:A3)"',
        'read cell "A4" as sum',
        'menu "Tabelle > Tabelle umbenennen"',
        'fill textbox "Name" with "Übersicht"',
        'click button "OK"',
        'menu "Datei > Speichern unter"',
        'choose file "~/maße.xlsx"',
        'click button "*Excel*"',
        'expect file "~/maße.xlsx" within 20s',
        'fill cell "A1" with "verworfen"',
        "close window discarding",
    )
    assert result.outputs == {"sum": "3,5"}
    sheet = openpyxl.load_workbook(desk.home / "maße.xlsx")["Übersicht"]
    assert [cell.value for cell in sheet["A"]] == ["Größe", 1.5, 2, "=SUM(A2:A3)"]
