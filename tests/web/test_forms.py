"""Every screen's forms, given junk."""

import re

import pytest

from tests import tour


@pytest.mark.parametrize(
    "junk", ["", "\x00", "9" * 30, "-1", "٣", "<b>" * 100], ids=lambda junk: repr(junk[:3])
)
def test_no_field_of_any_form_can_cause_an_error(app, client, send, junk):
    screens = tour.played_screens(send, "", tour.SIX) | tour.open_screens("/host/x")
    for path in screens.values():
        page = client.get(path).text
        query = dict.fromkeys(
            ("page", "game", "period", "from", "round", "back", "rule", "player", "drop"), junk
        )
        assert client.get(path.split("?")[0], query_string=query).status_code < 500, path
        for action, form in re.findall(
            r'<form[^>]*method="post" action="(.*?)"(.*?)</form>', page, re.S
        ):
            if "/share/" in action:
                continue
            inputs = dict(re.findall(r'<input[^>]* name="([^"]*)" value="([^"]*)"', form))
            names = set(re.findall(r'<(?:input|select)[^>]* name="([^"]*)"', form))
            signed = {name: inputs[name] for name in ("token", "version") if name in inputs}
            for fields in (dict.fromkeys(names, junk), dict.fromkeys(names, junk) | signed):
                assert client.post(action, data=fields).status_code < 500, action
