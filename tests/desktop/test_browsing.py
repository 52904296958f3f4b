"""Addresses, pages that are still loading, and the tabs and pop-ups that a page opens."""

from tests.support.desk import until


def test_go_to_sends_no_key_to_a_page_that_takes_every_shortcut(desk, site):
    greedy = "<script>onkeydown = event => { event.preventDefault(); hit(event.key) }</script>Mail"
    desk.browse(site.page(greedy))
    desk.do(f'go to "{site.page("<script>hit(`arrived`)</script>")}"')
    assert until(lambda: site.hits) == ["arrived"]
