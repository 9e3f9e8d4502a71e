import pytest

from bot.app.solve.pages import pick_pages, read_pages
from bot.errors import BadInput


@pytest.mark.parametrize(("text", "pages"), [("3", [2]), ("3-5", [2, 3, 4]), ("6-", [5, 6]), ("4-5, 1,4", [0, 3, 4])])
def test_pages(text, pages):
    assert pick_pages(read_pages(text), 7, "book.pdf") == pages


@pytest.mark.parametrize("text", ["", "0", "5-3", "-2", "one", "1,,2", "8", "2-9", "8-"])
def test_bad_pages(text):
    with pytest.raises(BadInput, match=r"--page counts from 1|book.pdf has no page [89]: its pages are 1 to 7"):
        pick_pages(read_pages(text), 7, "book.pdf")
