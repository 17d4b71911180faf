"""A round beside I Hate Money's nearest equivalent: adding a bill and getting the list."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.harness import BROWSER, Figure, Server, medians, ratio, scratch_folder, started
from benchmarks.tables import PLAYERS, Rounds

_PYTHON = "SCOREKEEPER_TEST_IHATEMONEY"
_BILLS, _SAMPLES_A_PROJECT = 30, 10
_FORM = BROWSER | {"Content-Type": "application/x-www-form-urlencoded"}


def ihatemoney(server: Server, _: Server) -> Iterator[Figure]:
    if not (python := os.environ.get(_PYTHON)):
        print(f"I Hate Money is not measured: set {_PYTHON}, as docs/performance.md says.")
        return
    script = Path(__file__).with_name("i_hate_money_server.py")
    with scratch_folder() as folder, started([python, "-P", str(script), folder]) as theirs:
        ours, bill = medians([Rounds(server, _BILLS), _Bills(theirs)], 60, 10)
    yield ratio("a round against I Hate Money's bill and list", ours, bill, 0.25)


class _Bills:
    def __init__(self, server: Server) -> None:
        self._server, self._headers = server, dict(_FORM)

    def prepare(self, turn: int) -> None:
        if turn % _SAMPLES_A_PROJECT:
            return
        self._project = project = f"fridays{turn}"
        fields = {"name": project, "id": project, "password": "bench", "default_currency": "XXX"}
        self._post("/api/projects", fields | {"contact_email": "host@example.org"})
        self._post("/authenticate", {"id": project, "password": "bench"})
        for name in PLAYERS:
            self._post(f"/{project}/members/add", {"name": name})
        first = turn // _SAMPLES_A_PROJECT * len(PLAYERS) + 1
        self._members = list(range(first, first + len(PLAYERS)))
        for _ in range(_BILLS):
            self._add()

    def __call__(self, turn: int) -> None:
        self._add()
        self._server.send("GET", f"/{self._project}/", None, self._headers)
        self._keep_session()

    def _add(self) -> None:
        bill = {"date": "2026-01-02", "what": "Round", "amount": 3, "bill_type": "Expense"}
        who = {"payer": self._members[0], "payed_for": self._members}
        self._post(f"/{self._project}/add", bill | who | {"original_currency": "XXX"})

    def _post(self, path: str, fields: Mapping[str, object]) -> None:
        form = urlencode(fields, doseq=True)
        self._server.send("POST", path, form, self._headers)
        # A form that is refused is shown again, with 200.
        if self._server.reply.status == 200:
            raise RuntimeError(f"I Hate Money refused {path}.")
        self._keep_session()

    def _keep_session(self) -> None:
        if cookie := self._server.reply.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.split(";")[0]
