"""Say how to install dslp, for the pages that do. The repository's address is `git_url` in settings.ini."""

from configparser import ConfigParser
from pathlib import Path


def git_url():
    """The repository's address, or an empty string while it has none."""
    settings = ConfigParser()
    settings.read(Path(__file__).resolve().parents[2] / "settings.ini", encoding="utf-8")
    return settings["DEFAULT"]["git_url"]


def how_to_install(address):
    """A sentence and the commands, as Markdown."""
    if address:
        where, fetch = "Clone its repository:", f"git clone {address} dslp && cd dslp\n"
    else:
        where, fetch = "In the folder that holds its source, or the unpacked archive:", ""
    return (
        f"dslp needs Python 3.11 or later, and is not on PyPI. {where}\n\n```sh\n{fetch}"
        "pip install .   # the library, into the current environment\n"
        "make demo       # the five strategies beside their rivals, in its own .venv\n"
        "make test       # every notebook's checks, likewise\n```"
    )
