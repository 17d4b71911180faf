"""What the look needs of the service worker: the suits' font, and the remembered text size."""

import pytest

from tests.phone.handset import until

LOADED = "return [...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_swiss_suits_and_larger_text_need_no_network(phone):
    phone.open("rules").leave_by("Larger text")
    phone.open("hand?game=hose-abe&cards=KH+8S+QD&lang=de").sees("Rosen")
    assert until(lambda: phone.run(LOADED)) == ["swiss"]
    assert phone.run("return getComputedStyle(document.body).fontSize") == "19px"
