"""One step for one intention, on the widgets of real libraries. The library's state is the judge."""

import pytest

# A library, then steps, each with what it must change. Nothing else may change, or stay open.
WORKING = {
    "mui selects": [
        ('select "Rye" in combobox "Flour"', {"flour": "Rye"}),
        ('select "red" in combobox "Colours"', {"colours": ["blue", "red"]}),
        ('select "blue" in combobox "Colours"', {}),
        ('select "Niger" in combobox "Country"', {"country": "Niger"}),
        ('select "Bern" in combobox "City"', {"city": "Bern"}),
        ('select "red" in combobox "Tags"', {"tags": ["blue", "red"]}),
        ('select "blue" in combobox "Tags"', {}),
    ],
    "mui others": [
        ('check checkbox "Porch light"', {"light": True}),
        ('uncheck checkbox "Gift"', {"gift": False}),
        ('menu "Actions > Archive"', {"command": "Archive"}),
        ('fill combobox "Town" with "Land 1"', {"town": "Land 1"}),  # its list covers the next
        ('fill textbox "Due" with "2031-03-04"', {"due": "2031-03-04"}),
        ('fill textbox "Due" with "2032-11-10"', {"due": "2032-11-10"}),
        ('fill textbox "Choose date*" with "2040-03-04"', {"arrival": "2040-03-04"}),
    ],
    "antd selects": [
        ('select "Rye" in combobox "Flour"', {"flour": "Rye"}),
        ('select "Niger" in combobox "Country"', {"country": "Niger"}),
        ('select "Land 21" in combobox "Land"', {"land": "Land 21"}),
        ('select "Land 1" in combobox "Land"', {"land": "Land 1"}),
        ('select "red" in combobox "Colours"', {"colours": ["blue", "red"]}),
        ('select "blue" in combobox "Colours"', {}),
        ('select "to do by next week" in combobox "Tags"', {"tags": ["to do by next week"]}),
        ('select "Bern" in combobox "City"', {"city": "Bern"}),
    ],
    "antd others": [
        ('check checkbox "Porch light"', {"light": True}),
        ('fill combobox "City" with "Ber"', {"city": "Ber"}),
        ('uncheck checkbox "Gift"', {"gift": False}),
        ('fill textbox "Due" with "2031-03-04"', {"due": "2031-03-04"}),
        ('fill textbox "Arrival" with "2024-03-30"', {"arrival": "2024-03-30"}),
        ('menu "Actions > Export > CSV"', {"command": "CSV"}),
    ],
    "bootstrap": [
        ('select "Rye" in button "Spelt"', {"flour": "Rye"}),
        ('select "Large" in combobox "Size"', {"size": "Large"}),
        ('check checkbox "Porch light"', {"light": True}),
        ('uncheck checkbox "Gift"', {"gift": False}),
        ('check button "Bold"', {"bold": True}),
        ('menu "Actions > Archive"', {"command": "Archive"}),
    ],
    "select2": [
        ('select "Rye" in combobox "Flour"', {"flour": "Rye"}),
        ('select "Niger" in combobox "Country"', {"country": "Niger"}),
        ('select "red" in combobox "Colours"', {"colours": ["red", "blue"]}),
        ('select "blue" in combobox "Colours"', {}),
        ('select "Bern" in combobox "City"', {"city": "Bern"}),
        ('select "urgent" in combobox "Tags"', {"tags": ["urgent"]}),
    ],
    "react-select": [
        ('select "Rye" in combobox "Flour"', {"flour": "Rye"}),
        ('select "Land 250" in combobox "Country"', {"country": "Land 250"}),
        ('select "red" in combobox "Colours"', {"colours": ["blue", "red"]}),
        ('select "blue" in combobox "Colours"', {}),
        ('select "Bern" in combobox "City"', {"city": "Bern"}),
        ('select "urgent" in combobox "Tags"', {"tags": ["urgent"]}),
    ],
    "flatpickr": [
        ('fill textbox "Due" with "2033-03-04"', {"due": "2033-03-04"}),
        ('fill textbox "Arrival" with "2033-03-30"', {"arrival": "2033-03-30"}),
        ('fill textbox "Departure" with "2030-12-01"', {"departure": "2030-12-01"}),
    ],
    "quill": [
        ('fill textbox after text "Message" with ""', {"text": "\n"}),
        (r'fill textbox after text "Message" with "Dear Li,\n\nall is well"', {"text": "Dear Li,\n\nall is well\n"}),
        ('select "Heading 2" in button "Normal"', {"formats": {"header": 2}}),
    ],
    "ag-grid": [
        ('fill cell "Firm" in row "A-1002" with "Mill & Co"', {"A-1002 firm": "Mill & Co"}),
        ('select "Rye" in cell "Flour" in row "A-1003"', {"A-1003 flour": "Rye"}),
        ('check cell "Paid" in row "A-1004"', {"A-1004 paid": True}),
        ('fill cell "Firm" in row "A-1150" with "Far"', {"A-1150 firm": "Far"}),
    ],
}  # fmt: skip

# A step that must fail and leave everything as it was, and what its error says.
FAILING = [
    ("mui", 'select "Oats" in combobox "Flour"', 'It has: "Spelt", "Rye", "Dark rye", "Barley"'),
    ("antd", 'select "Oats" in combobox "Flour"', 'It has: "Spelt", "Rye", "Dark rye", "Barley"'),
    ("react-select", 'select "Ber" in combobox "City"', 'gave: "Bergen", "Berlin", "Bern"'),
    ("select2", 'select "Nige*" in combobox "Country"', 'It has: "Nigeria", "Niger"'),
    ("bootstrap", 'menu "Actions > Print"', 'It has: "Rename", "Archive"'),
    ("flatpickr", 'fill textbox "Arrival" with "2033-06-25"', "did not take that day"),
    ("flatpickr", 'fill textbox "Due" with "2033-08-01"', "no further than"),
    ("ag-grid", 'fill cell "Order" in row "A-1002" with "B"', "can't be edited"),
]


@pytest.mark.parametrize(
    "case", [c if c == "select2" else pytest.param(c, marks=pytest.mark.slow) for c in WORKING]
)
def test_each_step_has_its_effect_and_no_other(browser, case):
    browser.open(case.split()[0])
    steps, changes = zip(*WORKING[case], strict=True)
    browser.desk.do(*steps, 'click button "Save"')  # which checks the fields once more
    browser.expect({name: value for change in changes for name, value in change.items()})


@pytest.mark.slow
@pytest.mark.parametrize(("library", "step", "error"), FAILING)
def test_what_is_not_offered_fails_and_changes_nothing(browser, library, step, error):
    browser.open(library)
    assert error in browser.desk.attempt(step).error
    browser.expect({})
