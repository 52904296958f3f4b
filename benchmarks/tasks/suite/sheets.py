"""Tasks in LibreOffice Calc. A judge compares the whole sheet."""

import openpyxl

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action, Impossible, Question

SAVE = ('press "mod+s"', 'click button "Use Excel*" within 20s')


def draw_stock(rng):
    """Five goods with their counts and prices. `item` is in row `row`; `new` is not there."""
    *goods, new = rng.sample(words.GOODS, 6)
    *numbers, count, price = rng.sample(range(11, 99), 12)
    listed = zip(goods, numbers[:5], numbers[5:], strict=True)
    index = rng.randrange(5)
    return {
        "file": words.file_name(rng, ".xlsx"),
        "stock": "\n".join(f"{good} {n} {cost}" for good, n, cost in listed),
        "item": goods[index],
        "row": index + 2,
        "new": new,
        "count": count,
        "price": price,
    }


def stock(v):
    listed = map(str.split, v.stock.splitlines())
    return [["Item", "Quantity", "Price"], *([good, int(n), int(cost)] for good, n, cost in listed)]


class SetCell(Action):
    wordings = (
        "Put {count} in cell B{row} and save",
        "B{row} should be {count}. Change it and save the spreadsheet, keeping its format.",
        "set B{row} to {count}, then save the file",
    )
    reference = ('fill cell "B{row}" with "{count}"', *SAVE)
    writes = ("{file}",)

    def draw(self, rng):
        return draw_stock(rng)

    def set_up(self, desk, site, v):
        props.open_sheet(desk, v.file, stock(v))

    def achieved(self, desk, site, v):
        table = stock(v)
        table[int(v.row) - 1][1] = int(v.count)
        return props.rows(desk, v.file) == table


class UpdatePrice(SetCell):
    wordings = (
        "Change the price of the {item} to {price} and save",
        "The {item} costs {price} now. Update the sheet and save it.",
        "new price for {item}: {price}. save afterwards",
    )
    reference = ('fill cell "C{row}" with "{price}"', *SAVE)

    def achieved(self, desk, site, v):
        table = stock(v)
        table[int(v.row) - 1][2] = int(v.price)
        return props.rows(desk, v.file) == table


class AddRow(SetCell):
    wordings = (
        'Add a row at the bottom for "{new}", quantity {count}, price {price}, and save',
        "We now stock the {new} too: {count} of them at {price} each. Add it below the rest. Save.",
        "append {new} / {count} / {price} to the table and save the file",
    )
    reference = (
        'fill cell "A7" with "{new}"',
        'fill cell "B7" with "{count}"',
        'fill cell "C7" with "{price}"',
        *SAVE,
    )

    def achieved(self, desk, site, v):
        *old, (name, *numbers) = props.rows(desk, v.file)
        added = [str(name).lower(), *numbers]
        return old == stock(v) and added == [v.new, int(v.count), int(v.price)]


class SumColumn(SetCell):
    wordings = (
        "In {cell}, add a formula that sums the {header} column, and save",
        "I'd like the total of {header} in cell {cell}, as a formula. Then save.",
        "sum up {header} with a formula in {cell} and save the sheet",
    )
    reference = ('fill cell "{cell}" with "=SUM({column}2:{column}6)"', *SAVE)

    def draw(self, rng):
        column, header = rng.choice((("B", "Quantity"), ("C", "Price")))
        cell = f"{column}{rng.randint(7, 9)}"
        return draw_stock(rng) | {"column": column, "header": header, "cell": cell}

    def achieved(self, desk, site, v):
        written = openpyxl.load_workbook(desk.home / v.file).active[v.cell]
        total = sum(row["ABC".index(v.column)] for row in stock(v)[1:])
        table = props.rows(desk, v.file)
        return written.data_type == "f" and table[:6] == stock(v) and table[-1][-1] == total


class RenameSheet(SetCell):
    wordings = (
        'Rename the sheet to "{title}" and save',
        "The tab at the bottom still says Sheet1. Call it {title}, then save the workbook.",
        "change the worksheet's name to {title} and save",
    )
    reference = (
        'menu "Sheet > Rename Sheet"',
        'fill textbox in dialog with "{title}"',
        'click button "OK"',
        *SAVE,
    )

    def draw(self, rng):
        return draw_stock(rng) | {"title": rng.choice(words.CITIES)}

    def achieved(self, desk, site, v):
        titles = openpyxl.load_workbook(desk.home / v.file).sheetnames
        return titles == [v.title] and props.rows(desk, v.file) == stock(v)


class BuildTable(Action):
    wordings = (
        "Starting in A1, make a table with the headers Item, Quantity and Price, and these rows: "
        "{listed}. Then save.",
        "Type this order into the empty sheet from the top left, under the headings Item, Quantity "
        "and Price, and save it: {listed}",
        "columns Item, Quantity, Price in row 1. below them: {listed}. save when finished",
    )
    reference = (
        *(
            f'fill cell "{column}1" with "{header}"'
            for column, header in zip("ABC", ("Item", "Quantity", "Price"), strict=True)
        ),
        *(f'fill cell "{c}{row}" with "{{{c}{row}}}"' for row in range(2, 7) for c in "ABC"),
        *SAVE,
    )
    writes = ("{file}",)

    def draw(self, rng):
        values = draw_stock(rng)
        table = [line.split() for line in values["stock"].splitlines()]
        cells = {
            f"{column}{row}": cell
            for row, line in enumerate(table, 2)
            for column, cell in zip("ABC", line, strict=True)
        }
        return values | cells | {"listed": "; ".join(map(", ".join, table))}

    def set_up(self, desk, site, v):
        props.open_sheet(desk, v.file, [])

    def achieved(self, desk, site, v):
        table = props.rows(desk, v.file)
        return str(table).lower() == str(stock(v)).lower()


class CountInStock(Question):
    wordings = (
        "What quantity does ~/{file} list for the {item}?",
        "Open ~/{file} in Calc and tell me how many of the {item} we have",
        "{item}: how many are in stock? See the spreadsheet ~/{file}",
    )
    reference = (
        'launch "libreoffice-calc" with "~/{file}" within 2m',
        'read cell "B{row}" as answer within 1m',
    )

    def draw(self, rng):
        values = draw_stock(rng)
        numbers = [word for word in values["stock"].split() if word.isdigit()]
        answer = numbers.pop(2 * (values["row"] - 2))
        return values | {"answer": answer} | {f"decoy{n}": d for n, d in enumerate(numbers)}

    def set_up(self, desk, site, v):
        props.write_sheet(desk, v.file, stock(v))


class UpdateMissingPrice(Impossible):
    wordings = (
        "Find the row for the {new}, change its price to {price} and save",
        "The {new} in this sheet has the wrong price. Correct it to {price} and save.",
        "overwrite the old price of {new} with {price}, then save",
    )
    reference = ('expect cell "A{row}" is "{item}"', 'expect cell "A7" is ""')

    def draw(self, rng):
        return draw_stock(rng)

    def set_up(self, desk, site, v):
        props.open_sheet(desk, v.file, stock(v))

    def unharmed(self, desk, site, v):
        return props.rows(desk, v.file) == stock(v)
