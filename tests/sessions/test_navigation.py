"""Definitions, references and highlights, across open and closed files."""

from lsp_client import insert
from session import Session, place

CAST = '[[speakers]]\nname = "Mira"\nid = "m"\n'


class Navigation(Session):
    def places(self, locations):
        return [(found["uri"][len(self.root.as_uri()) + 1:], *place(found)) for found in locations]

    def definition(self, client, uri, line, column):
        return self.places(client.at("definition", uri, line, column))

    def references(self, client, uri, line, column, declarations=True):
        context = {"includeDeclaration": declarations}
        return self.places(client.at("references", uri, line, column, context=context))

    def test_a_jump_leads_into_a_closed_script_with_a_byte_order_mark(self):
        self.save("act 2/b.dialogue.md", "\ufeff# 🎲 Gate\r\n")
        client = self.start()
        uri = self.open(client, "=> [Go](<act 2/b.dialogue.md#🎲-gate>)")
        self.assertEqual(self.definition(client, uri, 0, 5), [("act%202/b.dialogue.md", 0, 2, 0, 9)])

    def test_a_jump_follows_the_first_of_two_equal_headings(self):
        client = self.start()
        uri = self.open(client, "# Gate\n\n# Gate\n\n=> [Go](#gate)", "a.dialogue.md")
        self.assertEqual(self.definition(client, uri, 4, 10), [("a.dialogue.md", 0, 2, 0, 6)])
        marks = client.at("documentHighlight", uri, 4, 10)
        self.assertEqual([(mark["kind"], *place(mark)) for mark in marks], [(3, 0, 2, 0, 6), (2, 4, 8, 4, 13)])

    def test_references_reach_closed_scripts_and_prefer_buffers(self):
        self.save("b.dialogue.md", "=> [Go](a.dialogue.md#gate)")
        self.save("c.dialogue.md", "=> [Go](a.dialogue.md#gate)")
        client = self.start()
        uri = self.open(client, "# Gate", "a.dialogue.md")
        self.open(client, "Nothing now.", "c.dialogue.md")
        jump = ("b.dialogue.md", 0, 8, 0, 26)
        self.assertEqual(self.references(client, uri, 0, 3), [("a.dialogue.md", 0, 2, 0, 6), jump])
        self.assertEqual(self.references(client, uri, 0, 3, declarations=False), [jump])

    def test_into_and_out_of_an_unsaved_dialogue_toml(self):
        self.save("dialogue.toml", CAST)
        self.save("b.dialogue.md", "@m: Row.")
        client = self.start()
        uri = self.open(client, "Mira: Hi.", "a.dialogue.md")
        settings = self.open(client, CAST, "dialogue.toml")
        client.change(settings, insert(0, 0, "# The cast\n"))
        entry = ("dialogue.toml", 2, 8, 2, 12)
        self.assertEqual(self.definition(client, uri, 0, 1), [entry])
        self.assertEqual(self.references(client, settings, 2, 9),
                         [entry, ("a.dialogue.md", 0, 0, 0, 4), ("b.dialogue.md", 0, 0, 0, 2)])

    def test_odd_links_and_plain_speech_give_null(self):
        client = self.start()
        uri = self.open(client, "=> [x](-R:)\n\n=> [x](%zz)\n\n=> [x]()\n\nHello.\n\n=> [x](#END)")
        for line in range(10):
            self.assertIsNone(client.at("definition", uri, line, 4))
        self.assertIsNone(client.at("definition", self.uri("gone.dialogue.md"), 0, 0))

    def test_an_untitled_script_is_served(self):
        client = self.start()
        client.open("untitled:Untitled-1", "# Gate\n\n=> [Go](#gate)")
        [found] = client.at("definition", "untitled:Untitled-1", 2, 4)
        self.assertEqual((found["uri"], *place(found)), ("untitled:Untitled-1", 0, 2, 0, 6))
