"""GTK 2, Swing, Tk and a document viewer: a tree where one can be had, and else the pixels."""

import pytest
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas

from tests.support import SUPPORT
from tests.support.desk import until
from tests.support.entries import add_entry


def read_by_ocr(desk):
    return [element for element in desk.look().elements if "ocr" in element.states]


@pytest.mark.slow
def test_gimp(desk):
    picture = Image.new("RGB", (400, 300), "red")
    picture.paste("blue", (0, 0, 200, 300))
    picture.save(desk.home / "flag.png")
    desk.do(
        'launch "gimp" with "~/flag.png" within 2m',
        'expect window "*flag*" within 1m',
        'click button "Zoom Tool"',
        'expect radio "Zoom out*"',
        'menu "Image > Transform > Flip Horizontally"',
        'menu "Image > Scale Image"',
        'select "None" in combobox "Interpolation"',
        'fill textbox "Width" with "200"',
        'click button "Scale"',
        'menu "File > Export As"',
        'choose file "~/small.png"',
        'click button "Export" in dialog "*as PNG" within 30s',
        'expect file "~/small.png" within 30s',
    )
    small = Image.open(desk.home / "small.png").convert("RGB")
    assert small.size == (200, 150)
    assert (small.getpixel((10, 10)), small.getpixel((190, 10))) == ((255, 0, 0), (0, 0, 255))
    desk.do('click menu "Image"')  # it lies over the canvas, which is read from its pixels
    assert [e.role for e in desk.look().elements if "Canvas Size" in e.name] == ["item"]


@pytest.mark.slow
def test_evince(desk):
    pdf = Canvas(str(desk.home / "invoice.pdf"))
    pdf.setFontSize(6)
    pdf.drawString(72, 750, "Date: 2026-03-04")
    pdf.drawString(72, 730, "Reference: IO10-l0O1")
    pdf.showPage()
    pdf.drawString(72, 750, "Payable in 30 days")
    pdf.save()
    result = desk.do(
        'launch "evince" with "~/invoice.pdf"',
        'read text "Date: *" as day matching "Date: *"',
        'read text "Reference: *" as reference matching "Reference: *"',
        'fill textbox "page-label-entry" with "2"',
        'press "enter"',
        'read text "Payable *" as days matching "Payable in * days"',
        'click button "File options"',
        'click button "Save As*"',
        'choose file "~/copy.pdf"',
        'expect file "~/copy.pdf"',
    )
    assert result.outputs == {"day": "2026-03-04", "reference": "IO10-l0O1", "days": "30"}
    assert (desk.home / "copy.pdf").read_bytes() == (desk.home / "invoice.pdf").read_bytes()
    assert not read_by_ocr(desk)

    scan = Image.new("RGB", (1240, 1754), "white")
    ImageDraw.Draw(scan).text((150, 150), "Received in March", "black", font_size=40)
    scan.save(desk.home / "scan.pdf", resolution=150)
    result = desk.do('launch "evince" with "~/scan.pdf"', 'read text "Received*" as stamp')
    assert result.outputs == {"stamp": "Received in March"}


@pytest.mark.slow
def test_swing(desk):
    add_entry(desk.home, "stock", f"java {SUPPORT / 'StockEntry.java'}")
    result = desk.do(
        'launch "stock" within 1m',
        'fill textbox "Item" with "nails"',
        'select "Large" in combobox "Size"',
        'check checkbox "Rush"',
        'select "Graz" in list containing item "Graz"',
        'read cell "Count" in row "bolts" as bolts',
        'menu "Options > Taxed"',
        'menu "Options > Units > crate"',
        'click button "Save"',
        'click button "Yes"',
        'expect file "~/stock.txt"',
    )
    assert desk.read("stock.txt") == "[nails, Large, true, Graz, true, crate]"
    assert result.outputs == {"bolts": "7"}


def test_tk_labels_are_apart_and_icons_are_no_letters(desk):
    add_entry(desk.home, "ledger", f"/usr/bin/python3 {SUPPORT / 'tk_ledger.py'}")
    desk.do('launch "ledger"', 'click text "Info"', 'click text "Preferences"')
    until(lambda: (desk.home / "clicked.txt").exists())
    until(lambda: desk.read("clicked.txt") == "Info\nPreferences\n")
    seen = read_by_ocr(desk)
    sure = [element.name for element in seen if "unsure" not in element.states]
    assert sure == ["Invoice 100811 saved", "Settings", "Comments", "Info", "Preferences"]
    assert len(seen) == len(sure) + 1
    reading = desk.cli("do", "--sandbox", 'read text "Ref*" as reference')
    assert "OCR may have misread" in reading.stdout + reading.stderr


@pytest.mark.slow
def test_every_name_in_an_icon_view_is_read(desk):
    names = ["Invoices", "Reports", "Tax 2026", "a.txt"]
    for name in names[:-1]:
        (desk.home / "box" / name).mkdir(parents=True)
    desk.write("box/a.txt")
    desk.do('launch "thunar" with "~/box"', 'expect text "a.txt"')
    assert [element.name for element in read_by_ocr(desk)] == names
