"""`make words`: brings each language's catalogue up to date with the messages in the source."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from scorekeeper.wording.languages import LANGUAGES, SOURCE_LANGUAGE

ROOT = Path(__file__).resolve().parent.parent
TRANSLATED = sorted(LANGUAGES.keys() - {SOURCE_LANGUAGE})


def messages_in_source() -> Catalog:
    with tempfile.TemporaryDirectory() as folder:
        found = Path(folder, "messages.pot")
        extract = ["extract", "-F", "pyproject.toml", "-c", "Translators:", "--add-location=file"]
        subprocess.run(
            [sys.executable, "-m", "babel.messages.frontend", "-q", *extract, "-o", found, "."],
            cwd=ROOT,
            check=True,
        )
        with found.open("rb") as text:
            return read_po(text)


def catalogue_file(language: str) -> Path:
    return ROOT / "scorekeeper" / "wording" / "catalogues" / f"{language}.po"


def read_catalogue(language: str) -> Catalog:
    with catalogue_file(language).open("rb") as text:
        return read_po(text, abort_invalid=True)


def forms(text: str | Sequence[str] | None) -> list[str]:
    """List a message's one text, or each of its plural forms."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def main() -> None:
    messages = messages_in_source()
    for language in TRANSLATED:
        if catalogue_file(language).exists():
            catalogue = read_catalogue(language)
        else:
            catalogue = Catalog(language, header_comment="# Scorekeeper's messages.", fuzzy=False)
            catalogue.project, catalogue.version = "Scorekeeper", "1"
            catalogue.last_translator = catalogue.language_team = "Scorekeeper"
            catalogue.msgid_bugs_address, catalogue.revision_date = "", catalogue.creation_date
        # A near match is nearly always another sentence here, so nothing is guessed.
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with catalogue_file(language).open("wb") as text:
            write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        lacking = [message for message in catalogue if not all(forms(message.string))]
        print(f"{catalogue_file(language).relative_to(ROOT)}: {len(lacking)} to translate")


if __name__ == "__main__":
    main()
