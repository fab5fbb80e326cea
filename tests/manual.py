"""What the README and the docs show."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def shown_commands(page):
    """The arguments of each command that stands on a line of its own."""
    text = text_of(page).replace("\\\n", "")
    fenced = "".join(code_blocks(page, "sh")).replace("\\\n", "")
    lines = re.findall(r"^(?:    |\$ )semdb (.+)$", text, re.MULTILINE)
    lines += re.findall(r"^semdb (.+)$", fenced, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)
