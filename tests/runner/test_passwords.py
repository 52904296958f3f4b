"""Passwords in pages that are not ready for them, or that take them at once."""

from tests.support.desk import until


def open_page(desk, script):
    field = "<label>PIN <input type=password id=pin autofocus></label>"
    page = desk.write("pin.html", f"<title>Waiting</title>{field}<script>{script}</script>")
    desk.browse(page.as_uri())


def test_a_password_arrives_whole_though_the_first_keys_are_dropped(desk):
    open_page(
        desk,
        """let drops = 2;
        pin.onkeypress = () => --drops < 0;
        pin.oninput = () => document.title = `[${pin.value}]`;""",
    )
    desk.do('fill textbox "PIN" with "4711"')
    assert until(lambda: "[4711]" in desk.title())


def test_a_password_that_the_page_takes_at_once_is_entered_once(desk):
    open_page(
        desk,
        """let sent = 0;
        pin.oninput = () => {
          if (pin.value.length == 4) { document.title = `Sent ${++sent}`; pin.value = ""; }
        };""",
    )
    desk.attempt('fill textbox "PIN" with "4711"')
    assert until(lambda: "Sent 1" in desk.title())
