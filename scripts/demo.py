"""Plays the editor's part in a real session with the server, and prints what a writer would see.

Columns count characters here, since the story has none that take two UTF-16 units.
"""

import os
import sys
import textwrap
from pathlib import Path

from lsp_client import Client, replace

STORY = Path(__file__).resolve().parent.parent / "docs/examples/night-ferry.dialogue.md"
URI = STORY.as_uri()
MISTAKES = {"#midstream": "#midstraem", "`30%`": "`-30%`"}
SEVERITIES = {1: "error", 2: "warning", 3: "info", 4: "hint"}
COLOURS = {
    "class": "36",
    "comment": "90",
    "decorator": "33",
    "function": "93",
    "keyword": "35",
    "macro": "34",
    "number": "32",
    "parameter": "94",
}


def paint(text: str, style: str) -> str:
    return text if os.environ.get("NO_COLOR") else f"\033[{style}m{text}\033[0m"


def heading(text: str) -> None:
    print(f"\n{paint(text, '1')}\n")


def find(lines: list[str], text: str) -> tuple[int, int]:
    return next((number, line.index(text)) for number, line in enumerate(lines) if text in line)


def retype(client: Client, lines: list[str], old: str, new: str) -> None:
    line, column = find(lines, old)
    lines[line] = lines[line].replace(old, new, 1)
    client.change(URI, replace(line, column, line, column + len(old), new))


def print_highlighted(client: Client, lines: list[str], shown: range) -> None:
    painted = list(lines)
    for token in reversed(client.tokens(URI)):
        text, start, end = painted[token.line], token.character, token.character + token.length
        painted[token.line] = text[:start] + paint(text[start:end], COLOURS[token.type]) + text[end:]
    for number in shown:
        print(f"{number + 1:4} | {painted[number]}".rstrip())


def print_diagnostics(client: Client, lines: list[str]) -> None:
    diagnostics = client.diagnostics(URI)
    for diagnostic in diagnostics:
        start, end = diagnostic["range"]["start"], diagnostic["range"]["end"]
        print(f"{start['line'] + 1:4} | {lines[start['line']]}")
        print("     | " + " " * start["character"] + paint("~" * (end["character"] - start["character"]), "31"))
        message = f"{SEVERITIES[diagnostic['severity']]} {diagnostic['code']}: {diagnostic['message']}"
        print(textwrap.indent(textwrap.fill(message, 100), " " * 7))
    if not diagnostics:
        print("       No problems.")


def main(executable: str) -> None:
    lines = STORY.read_text(encoding="utf-8").split("\n")
    with Client([executable, "--stdio"], root=STORY.parent) as client:
        client.initialize()
        client.open(URI, "\n".join(lines))
        heading(f"Opening {STORY.name}, in the colours that the server gives it")
        print_highlighted(client, lines, range(find(lines, "# The Landing")[0], find(lines, "It knocks")[0] - 1))

        heading("Typing two mistakes")
        for right, wrong in MISTAKES.items():
            retype(client, lines, right, wrong)
        print_diagnostics(client, lines)

        heading("Mending them")
        for right, wrong in MISTAKES.items():
            retype(client, lines, wrong, right)
        print_diagnostics(client, lines)

        heading("Hovering over `50%`")
        hover = client.at("hover", URI, *find(lines, "50%"))
        print(textwrap.indent(hover["contents"]["value"], " " * 7))


if __name__ == "__main__":
    main(sys.argv[1])
