"""What goes wrong in building the phone app. `detail` is the tool's or the system's own reason."""

from scorekeeper.wording.phrases import Phrase
from scorekeeper.wording.setting_words import Words

SENTENCES: dict[str, Words] = {
    "download_failed": Phrase("The phone app's parts could not be fetched with {tool}: {detail}."),
    "download_altered": Phrase(
        "The download of {package} does not match its pinned hash, so it was not used."
    ),
    "node_missing": Phrase(
        "Building the phone app needs Node {oldest} or later, with npm: install it and try again."
    ),
    "trampoline_changed": Phrase(
        "{package} cannot be made to use its JavaScript trampoline, which iPhones need."
    ),
    "site_uncompiled": Phrase("The phone app failed while it was compiled and tried out: {detail}"),
    "site_folder_in_use": Phrase("{path} holds other files: choose a new or empty folder."),
    "site_unwritten": Phrase("The phone app could not be built, because of {path}: {detail}."),
}
