"""What is refused about merging two copies of a table, and syncing with a server."""

from scorekeeper.wording.phrases import Phrase
from scorekeeper.wording.setting_words import Words

SENTENCES: dict[str, Words] = {
    "not_an_address": Phrase("That is not a web address. Type one like cards.example.org."),
    "plain_http": Phrase(
        "A phone can only reach a server whose address begins with https. "
        "With a laptop, exchange files instead."
    ),
    "own_address": Phrase(
        "That address is this app's own, and holds no tables. "
        "This needs a server on which somebody runs Scorekeeper."
    ),
    "not_a_table_link": Phrase("Paste the table's whole keeper link, from its Share page."),
    "other_protocol": Phrase(
        "The phone and the server have different versions of Scorekeeper: update both."
    ),
    "another_table": Phrase(
        "That link opens another table. To join the two, export one and add it to the other."
    ),
    "server_has_table": Phrase(
        "The server has this table already. Paste its keeper link, which the host can find too."
    ),
    "synced_elsewhere": Phrase("This phone syncs that table with {server}: stop that first."),
    "links_need_server": Phrase(
        "The links belong to {server}. Replace them there, or when this phone gets through to it."
    ),
    "merge_in_other_currency": Phrase(
        "Money was recorded in {theirs}, and the table would count in {ours}. Nothing is "
        "converted, so nothing was merged: give both the same currency first."
    ),
    "too_many_versions": Phrase("A game has at most {most} versions."),
    "upload_gone": Phrase("That file has been dealt with, or was left too long. Choose it again."),
    "player_differs": Phrase("{player} is listed in a way that differs from what was recorded."),
    "payment_differs": Phrase(
        "Payment {name} is listed in a way that differs from what was recorded."
    ),
    "seats_differ": Phrase("A game counts for a player who is not the one that merges lead to."),
    "digest_differs": Phrase("The digest of “{name}” differs from what is stored."),
}
