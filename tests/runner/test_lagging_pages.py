"""Pages that are slow to show their keys, as a browser is while it starts on a busy machine."""

import pytest

from tests.support.desk import until

FILL = 'fill textbox "Code" with "4711"'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "event", "step"),
    [
        ("password", "keydown", FILL),
        ("text", "keydown", FILL),
        ("text", "mousedown", FILL),
        ("text", "keydown", 'click textbox "Code"\ntype "4711"'),
    ],
)
def test_a_field_that_lags_is_waited_for(desk, site, kind, event, step):
    desk.browse(
        site.page(f"""<input aria-label=Other autofocus>
        <p><input aria-label=Code type={kind} id=code><script>
        let lagged = false;
        code.on{event} = event => {{
          if (lagged || (event.key && event.key != "7")) return;
          lagged = true;
          for (const end = Date.now() + 3000; Date.now() < end; );
        }};
        code.oninput = () => document.title = `[${{code.value}}]`;
        </script>""")
    )
    desk.do(step)
    assert until(lambda: "[4711]" in desk.title())
