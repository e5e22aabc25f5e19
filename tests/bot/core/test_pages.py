import pytest

from bot.core.pages import page_of
from bot.features.club.replies import ShowQueue


@pytest.mark.parametrize(
    ("index", "text", "buttons"),
    [
        (-1, "a\nb\n-# Page 1 of 3", {"Next": 1}),
        (1, "c\nd\n-# Page 2 of 3", {"Previous": 0, "Next": 2}),
        (9, "e\n-# Page 3 of 3", {"Previous": 1}),
    ],
)
def test_a_page_leads_to_its_neighbours(index, text, buttons):
    page = page_of("abcde", index, 2)
    reply = page.reply(ShowQueue, *page.items)
    assert reply.text == text
    assert {button.label: button.control.page for button in reply.rows[0]} == buttons


@pytest.mark.parametrize("items", ["", "ab"])
def test_the_only_page_has_no_number_and_no_buttons(items):
    reply = page_of(items, 3, 2).reply(ShowQueue, "Title", "")
    assert (reply.text, reply.rows) == ("Title", ())
