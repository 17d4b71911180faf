"""What a phone and a server say to each other about a table. Internal: see docs/architecture.md."""

import hashlib
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from scorekeeper.formats.checking import Id, an_object, conform
from scorekeeper.formats.merges import MOST_MERGES
from scorekeeper.formats.table_file import MOST_PLAYERS, TableFile, read_table_file
from scorekeeper.refusal import Refusal

PROTOCOL = 2
# How many items one message may be about.
MOST_ITEMS = 200
_Number = Annotated[int, Meta(ge=0, le=2**62)]
# An item's kind and id, and its digest, which is 0 if that side does not have it.
Digest = tuple[Id, Annotated[str, Meta(pattern=r"\A[\w\-]{0,64}\Z")], _Number]
M = TypeVar("M", bound=Struct)


class FirstMessage(Struct, forbid_unknown_fields=True):
    """Asks a server to keep a table."""

    protocol: int
    # A secret, by which the same request leads to the same table again.
    token: Annotated[Id, Meta(min_length=32)]
    # An export with only the settings.
    table: dict[str, Any]


class Message(Struct, forbid_unknown_fields=True, omit_defaults=True):
    protocol: int
    # The table's id, unless the phone has yet to fetch it, or has deleted it.
    table: Id | None = None
    # The server's revision that the phone last heard of. Without one, it asks for every digest.
    since: _Number | None = None
    # Items that the phone believes to differ, and an export of those that it has.
    digests: Annotated[list[Digest], Meta(max_length=MOST_ITEMS)] = []
    changes: dict[str, Any] | None = None
    # The watch key that is to be replaced, and a secret from which the next keeper key follows.
    replace_watch: str = ""
    replace_keeper: str = ""
    delete: bool = False


class Answer(Struct, omit_defaults=True):
    protocol: int
    key: Id
    watch_key: Id
    # None if it says nothing of the table's items.
    revision: _Number | None = None
    # The sum of every item's digest.
    digest: _Number = 0
    # Whether `digests` has every item, or only those asked about and those changed since.
    whole: bool = False
    digests: list[Digest] = []
    # An export of items that the phone lacks or has otherwise.
    changes: dict[str, Any] | None = None


def read_message(data: object, shape: type[M]) -> M:
    """Check the protocol first, since another may have fields that this one would refuse."""
    given = an_object(data).get("protocol")
    if type(given) is not int or given != PROTOCOL:
        raise Refusal("other_protocol")
    return conform(data, shape)


def read_answer(data: object) -> Answer | None:
    """Returns None for what is no answer of ours, such as a wifi sign-in page's."""
    try:
        answer = msgspec.convert(data, Answer)
    except msgspec.ValidationError:
        return None
    return answer if answer.protocol == PROTOCOL else None


def read_changes(changes: object) -> TableFile:
    """Read a message's export, in which merged players are listed like any other."""
    return read_table_file(changes, most_players=MOST_PLAYERS + MOST_MERGES)


def next_keeper_key(key: str, secret: str) -> str:
    """Work out the key that replaces `key`, as a phone must whose answer was lost."""
    return hashlib.sha256(f"{key} {secret}".encode()).hexdigest()[:32]
