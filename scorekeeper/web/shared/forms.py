"""Reading a posted form, and answering one."""

import hashlib
import json
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from flask import Response, redirect, request
from werkzeug.wrappers import Response as Reply

from scorekeeper.clock import now
from scorekeeper.formats.amounts import read_amount, read_whole_number
from scorekeeper.formats.time_zones import known_zone
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.web.shared.context import access, by_script
from scorekeeper.wording.amounts import decimal_mark

# A retry may change these and still be the same write.
RETRY_FIELDS = ("version", "waited", "replaces")
_LAST_PAGE = 100_000
_LONGEST_WAIT = 10 * 365 * 24 * 60 * 60


def digest(*parts: object) -> str:
    """Hash the parts to 128 bits, which is enough to serve as a keeper key."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def write_id() -> str:
    """Identify the posted form: a double tap or a retry has the same id, a changed form not."""
    if len(request.form.get("token", "")) < 16:
        raise Refusal("form_incomplete")
    return _id_of(request.form.items(multi=True))


def replaced_write_ids() -> list[str]:
    """List the ids of the unanswered forms that the posted one corrects, oldest first."""
    bodies = request.form.getlist("replaces")
    return [_id_of(parse_qsl(body, keep_blank_values=True)) for body in bodies]


def _id_of(fields: Iterable[tuple[str, str]]) -> str:
    return digest(sorted(pair for pair in fields if pair[0] not in RETRY_FIELDS))


def changed_fields(*names: str) -> dict[str, str]:
    """Pick the fields that differ from their NAME_was, so that an old page undoes nothing."""
    form = request.form
    return {one: form[one] for one in names if one in form and form[one] != form.get(f"{one}_was")}


def seen_revision() -> int | None:
    """Read the revision that the table had when the form was drawn."""
    seen = request.form.get("seen", type=int)
    return seen and min(max(seen, 0), access().revision)


def seen_version() -> int:
    return request.form.get("version", -1, type=int)


def made_at() -> int:
    """Work out when the form was sent from how long it waited, as a phone's clock may be off."""
    return now() - min(max(request.form.get("waited", 0, type=int), 0), _LONGEST_WAIT)


def phones_zone() -> str:
    """Read the time zone that a script put in the form. An unknown one counts as none."""
    return known_zone(request.form.get("time_zone", ""))


def agreed_currency() -> str:
    return request.form.get("relabel", "")


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def whole_number(typed: str, field: str, low: int, high: int) -> int:
    with blaming_field(field):
        return read_whole_number(typed, low, high)


def cents(typed: str, field: str, currency: str, low: int, high: int) -> int:
    with blaming_field(field):
        amount = read_amount(typed, currency, decimal_mark())
        if not low <= amount <= high:
            raise Refusal("amount_out_of_range", low=low, high=high, currency=currency)
    return amount


def go_to(url: str) -> Reply:
    """End a write by leading to `url`. A script that is there already just gets the page."""
    if _path(request.headers.get("HX-Current-URL", "")) != _path(url):
        return load_afresh(url)
    return redirect(url, 303)


def load_afresh(url: str) -> Reply:
    """Have the browser load `url` as a whole page, with its scripts."""
    return Response(status=204, headers={"HX-Redirect": url}) if by_script() else redirect(url, 303)


def _path(url: str) -> str:
    try:
        return urlsplit(url).path
    except ValueError:
        return ""
