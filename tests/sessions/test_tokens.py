from lsp_client import insert, replace, span
from session import Session, apply_delta, split_lines, story


class Tokens(Session):
    def setUp(self):
        super().setUp()
        self.client = self.start()

    def coloured(self, text):
        lines, tokens = split_lines(text), self.client.tokens(self.open(self.client, text))
        self.assert_tokens_fit(text, tokens)
        return [(lines[token.line][token.character:token.character + token.length], token.type) for token in tokens]

    def test_each_construct_has_its_type(self):
        for text, expected in {
            '"Old Tobin" @t #calm ##default: hi':
                [('"Old Tobin"', "class"), ("@t", "class"), ("#calm", "decorator"), ("##default", "macro")],
            '`Wet?` *`"Name"`* `Nod()` => [Bye](#END)':
                [("`Wet?`", "parameter"), ('`"Name"`', "parameter"), ("`Nod()`", "function"), ("=>", "keyword"),
                 ("#END", "macro")],
            "- `50%` a\n- `%` b\n- `Luck%` c": [("`50%`", "number"), ("`%`", "number"), ("`Luck%`", "parameter")],
            "> `if` `Wet?`\n>\n> a\n>\n> `else`": [("`if`", "keyword"), ("`Wet?`", "parameter"), ("`else`", "keyword")],
            "```\r\nMira: no\r\n\r\n```": [("```", "comment"), ("Mira: no", "comment"), ("```", "comment")],
            "": [],
        }.items():
            with self.subTest(text):
                self.assertEqual(self.coloured(text), expected)

    def test_modifiers_tell_weights_apart(self):
        tokens = self.client.tokens(self.open(self.client, "- `50%` a\n- `%` b\n- `Luck%` c\n\n`Wet?` d"))
        self.assertEqual(len({(token.type, token.modifiers) for token in tokens}), 4)

    def test_a_broken_script_keeps_its_colours(self):
        found = self.coloured("`oops` => [\n\n- `-5%` Mira: a\n- `50%` b\n\n> `else`\n")
        for token in ("Mira", "class"), ("`50%`", "number"):
            self.assertIn(token, found)

    def test_a_range_gives_every_token_that_it_touches(self):
        uri = self.open(self.client, story(30))
        every = self.client.tokens(uri)
        answer = self.client.about("semanticTokens/range", uri, range=span(72, 2, 81, 3))
        some = self.client.decode_tokens(answer["data"])
        self.assertLessEqual({token for token in every if 72 <= token.line <= 81}, set(some))
        self.assertLessEqual(set(some), set(every))
        self.assertLess(len(some), len(every))

    def test_a_delta_is_small_and_leads_to_the_full_answer(self):
        uri = self.open(self.client, story(60))
        for change in [insert(205, 12, "a"), insert(0, 0, "\n"), insert(1, 0, "Ilse: a\n\n"), replace(0, 0, 3, 0, ""),
                       insert(999, 0, "Ilse: b"), replace(200, 0, 207, 0, ""), insert(0, 0, "")]:
            old = self.client.about("semanticTokens/full", uri)
            self.client.change(uri, change)
            delta = self.client.about("semanticTokens/full/delta", uri, previousResultId=old["resultId"])
            self.assertLess(sum(len(edit.get("data", [])) for edit in delta["edits"]), len(old["data"]) / 4)
            self.assertEqual(apply_delta(old["data"], delta), self.client.about("semanticTokens/full", uri)["data"])

    def test_an_unknown_or_foreign_result_id_gets_a_full_answer(self):
        other = self.client.about("semanticTokens/full", self.open(self.client, story(1)))
        uri = self.open(self.client, story(2))
        full = self.client.about("semanticTokens/full", uri)["data"]
        for previous in "unknown", other["resultId"]:
            answer = self.client.about("semanticTokens/full/delta", uri, previousResultId=previous)
            self.assertEqual(answer["data"], full)

    def test_a_delta_follows_a_change_of_configuration(self):
        uri = self.open(self.client, "a | b\n--|--\n\nMira: hi\n")
        old = self.client.about("semanticTokens/full", uri)
        self.client.open(self.uri("dialogue.toml"), 'markdown.unmodeled.table = "keep"', "toml")
        self.client.wait_for("workspace/semanticTokens/refresh")
        delta = self.client.about("semanticTokens/full/delta", uri, previousResultId=old["resultId"])
        tokens = self.client.decode_tokens(apply_delta(old["data"], delta))
        self.assertEqual([token.type for token in tokens], ["class"])
