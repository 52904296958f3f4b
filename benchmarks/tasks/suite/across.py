"""Tasks that carry a value from one application to another."""

from benchmarks.tasks.suite import props, sheets, words
from benchmarks.tasks.suite.task import Action


class NoteTrackingNumber(Action):
    wordings = (
        "Copy the tracking number from this page into a new Mousepad file and save it as {file}",
        "I don't want to lose this tracking number. Write it in {file} with Mousepad.",
        "save the parcel's tracking number to a text file called {file}",
    )
    reference = (
        'read text "Tracking number: *" as code matching "Tracking number: *"',
        'launch "mousepad"',
        'fill textbox with "${{code}}"',
        'menu "File > Save As"',
        'fill textbox "Name" with "{file}"',
        'click button "Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return {
            "file": words.file_name(rng),
            "code": f"TR{rng.randrange(10**6, 10**7)}",
            "order": rng.randrange(10**4, 10**5),
        }

    def set_up(self, desk, site, v):
        html = f"<p>Order number: {v.order}<p>Tracking number: {v.code}<p>Expected on Thursday."
        props.open_page(desk, site, "Your parcel is on its way", html)

    def achieved(self, desk, site, v):
        return v.code in desk.read(v.file) and v.order not in desk.read(v.file)


class RedeemVoucher(Action):
    wordings = (
        "Redeem the voucher code from ~/{file} on this page",
        "My gift code is in the text file ~/{file}. Enter it here and redeem it.",
        "open ~/{file} in mousepad, get the code, and submit it in the browser",
    )
    reference = (
        'launch "mousepad" with "~/{file}"',
        'read textbox as code matching "Voucher code: *"',
        'focus window "*Chromium"',
        'fill textbox "Code" with "${{code}}"',
        'click button "Redeem"',
    )

    def draw(self, rng):
        return {"file": words.file_name(rng), "code": f"GIFT-{rng.randrange(10**4, 10**5)}"}

    def set_up(self, desk, site, v):
        desk.write(v.file, f"Voucher code: {v.code}")
        props.open_page(desk, site, "Vouchers", props.form(props.field("Code"), button="Redeem"))

    def achieved(self, desk, site, v):
        return site.posts[-1:] == [{"code": v.code}]


class CopyPriceToSheet(Action):
    wordings = (
        "Look up the price of the {item} on this page, put it in its row in {file}, and save",
        "The supplier's site has a new price for the {item}. Update {file}, which is open in Calc, "
        "and save it.",
        "copy the {item} price from the browser into the open spreadsheet {file}, then save",
    )
    reference = (
        'read cell "Price" in row containing text "{item}" as price',
        'focus window "{file}*"',
        'fill cell "C{row}" with "${{price}}"',
        *sheets.SAVE,
    )
    writes = ("{file}",)

    def draw(self, rng):
        return sheets.draw_stock(rng)

    def set_up(self, desk, site, v):
        props.open_sheet(desk, v.file, sheets.stock(v))
        prices = sorted(
            (good, v.price if good == v.item else cost) for good, _, cost in sheets.stock(v)[1:]
        )
        props.open_page(desk, site, "Price list", props.html_table(("Product", "Price"), prices))

    def achieved(self, desk, site, v):
        return sheets.UpdatePrice().achieved(desk, site, v)
