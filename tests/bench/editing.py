"""An open script, and the things that a writer does in it. Each action returns the seconds that it took."""

import functools
import re

from lsp_client import ServerError, insert, position, replace
from make_story import make_story

story = functools.cache(make_story)
SPEECH = r"^(?:- `%` |> )?[A-Z][a-z]+: [a-z]+()"
SITES = (0.1, 0.3, 0.5, 0.7, 0.9)


def open_message(uri, text):
    document = {"uri": uri, "languageId": "dialoguedown", "version": 1, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": document}}


class Script:
    """Every edit is undone after its time is taken, so the text stays as it was opened."""

    def __init__(self, client, uri, text):
        self.client, self.uri, self.text = client, uri, text
        self.document = {"textDocument": {"uri": uri}}
        self.turn = 0
        self.result_id = None
        client.open(uri, text)
        client.diagnostics(uri)

    def find(self, pattern, share=None):
        """Where the pattern's last group starts, in a part of the script that moves on with each turn."""
        return self._find(pattern, SITES[self.turn % len(SITES)] if share is None else share)

    @functools.cache
    def _find(self, pattern, share):
        match = re.compile(pattern, re.MULTILINE).search(self.text, int(len(self.text) * share))
        offset = match.start(match.lastindex)
        return self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1

    def edit(self, place, new, old="", before=(), then=None):
        """Times an edit to its diagnostics, or to the answer of the request `then`."""
        line, column = place
        messages = [*before, self.client.change_message(self.uri, replace(line, column, line, column + len(old), new))]
        if then:
            seconds, response = self.client.time_answer(messages, then)
            if not response.get("result"):
                raise ServerError(f"no result: {response}")
            self.result_id = response["result"].get("resultId", self.result_id)
        else:
            seconds = self.client.time(messages)
            if self.client.published[self.uri]["version"] != self.client.versions[self.uri]:
                raise ServerError("the time taken was that of another version's diagnostics")
        self.client.diagnostics(self.uri)
        *lines, last = new.split("\n")
        end = line + len(lines), len(last) + (0 if lines else column)
        self.client.change(self.uri, replace(line, column, *end, old))
        self.client.diagnostics(self.uri)
        return seconds

    def request(self, method, **params):
        return self.client.request_message(f"textDocument/{method}", {**self.document, **params})


def empty_request(script):
    return script.client.time_answer([], script.client.request_message("$/nothing", {}))[0]


def letter(script):
    return script.edit(script.find(SPEECH), "x")


def weight(script):
    return script.edit(script.find(r"^- `5(0)%`"), "1", old="0")


def enter(script):
    return script.edit(script.find(SPEECH), "\n")


def letter_in_name(script):
    return script.edit(script.find(r"^[A-Z][a-z]+(): "), "x")


def letter_in_heading(script):
    target = r"\(#scene-(\d+)\)"
    line, column = script.find(target)
    number = re.match(r"\d+", script_line(script, line)[column:])[0]
    return script.edit(script.find(rf"^# Scene() {number}$", share=0), "x")


@functools.cache
def script_line(script, number):
    return script.text.split("\n", number + 1)[number]


def letter_then_hover(script):
    hover = script.request("hover", position=position(*script.find(r"^- `()\d*%`")))
    return script.edit(script.find(r"^- `\d*%` [A-Z][a-z]+: [a-z]+()"), "x", then=hover)


def letter_then_delta(script):
    delta = "semanticTokens/full/delta"
    script.result_id = script.client.about(delta, script.uri, previousResultId=script.result_id or "")["resultId"]
    # A letter before a token on its line, so that the delta is never empty.
    return script.edit(script.find(r"^- [a-z`].*? [a-z]+() .*#bold"), "x",
                       then=script.request(delta, previousResultId=script.result_id))


def letter_after(method):
    def action(script):
        request = script.request(method)
        seconds = script.edit(script.find(SPEECH), "x", before=[request])
        if "error" in (response := script.client.response(request["id"])):
            raise ServerError(str(response))
        return seconds

    return action


def line_at_the_top(script):
    return script.edit((0, 0), "A new first line.\n\n")


def auto_weight_filled(script):
    return script.edit(script.find(r"^- `()%`"), "1")


def paste(script):
    return script.edit(script.find(r"^()# "), "Mira: A pasted line, with *some* words in it.\n\n" * 2500)


def story_apart(lines):
    """As a shape of its own it gets its own process, so that the solving which lenses set off slows no other row."""
    return story(lines)


def huge_list(lines):
    return "- `%` Mira: the road north is cold\n" * lines


def huge_if_block(lines):
    branch = "> `{}` `Flag{}?`\n>\n> Mira: the road north is cold\n"
    return ">\n".join(branch.format("elseif" if number else "if", number % 50) for number in range(lines // 4))


def churn(script, first, count):
    """Edits that each bring a name, an anchor or a key never seen before, and edits that take it away again."""
    for number in range(first, first + count, 2):
        script.turn = number // 2
        line, _ = script.find(r"^()# ")
        text = ["Name{0} @id{0}: Hello.", "# Place {0}", "`Key{0}?` => [Go](#gone-{0})"][script.turn % 3].format(number)
        for change in insert(line, 0, text + "\n\n"), replace(line, 0, line + 2, 0, ""):
            script.client.change(script.uri, change)
            script.client.diagnostics(script.uri)
        if number % 200 == 0:
            letter_then_delta(script)
