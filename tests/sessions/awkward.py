"""Inputs that are slow or deep for a Markdown parser, shared with the benchmark."""

FRAGMENTS = {
    "quotes": ">",
    "list markers": "- ",
    "brackets": "[",
    "images in links": "![[]()",
    "pipes": "a|",
    "NUL": "\0",
    "weighted items": "- `1%` a\n",
    "headings": "# a\n",
    "table rules": "-|-\n-|-|-\n",
    "processing instructions": "<?",
    "emphasis": "*a _a*_ ",
    "backticks": "`a` ",
    "jumps": "=> [a](#b)\n\n",
    "definitions": "[a]: b\n",
    "if markers": "> `if` `a?`\n>\n",
    "speakers with one id": "A @a: a\n\nB @a: b\n\n",
    "line endings": "\r",
}


def conditional_draw(options):
    return "".join(f"- `Flag{number}?` `{number + 1}%` Option.\n" for number in range(options))


def crowd(speakers):
    return "".join(f"Speaker{number} @id{number}: Hello.\n\n" for number in range(speakers))


def awkward_inputs(size=500_000, speakers=30_000):
    inputs = {name: fragment * (size // len(fragment)) for name, fragment in FRAGMENTS.items()}
    inputs["list markers, then a word"] = inputs["list markers"] + "a" + "\n" * 1000
    return {**inputs, "200 conditional options": conditional_draw(200), f"{speakers:,} speakers": crowd(speakers)}
