"""Symbols, folds, selections, links, and the hovers that read the project."""

import unittest

from awkward import awkward_inputs
from lsp_client import position
from session import OPTIMIZED, Session, capabilities, codes, place

SCRIPT = "# Act 🎲\n\n## Gate\n\n- Mara: Go\n\n  => [On](<act two.dialogue.md#far>)\n"


class Structure(Session):
    def start_nesting(self):
        offered = capabilities()
        offered["textDocument"]["documentSymbol"] = {"hierarchicalDocumentSymbolSupport": True}
        return self.launch().initialize(offered)

    def test_the_outline_is_nested_where_the_client_can_show_that(self):
        client = self.start_nesting()
        (act,) = client.about("documentSymbol", self.open(client, SCRIPT))
        self.assertEqual((act["name"], place(act)), ("Act 🎲", (0, 0, 6, 36)))
        self.assertEqual(act["selectionRange"]["end"], position(0, 8))
        self.assertEqual([(each["name"], each["detail"]) for each in act["children"]], [("Gate", "#gate")])
        client = self.start()
        flat = client.about("documentSymbol", self.open(client, SCRIPT))
        self.assertEqual([(each["name"], each.get("containerName")) for each in flat],
                         [("Act 🎲", None), ("Gate", "Act 🎲")])

    def test_an_empty_title_is_no_symbol(self):
        for client in self.start(), self.start_nesting():
            uri = self.open(client, "#\n\n# &#32;\n\n# #tag\n")
            self.assertIn("DLG2002", codes(client.diagnostics(uri)))
            self.assertEqual(client.about("documentSymbol", uri), [])
            self.assertEqual(client.request("workspace/symbol", {"query": ""}), [])

    def test_folds_and_selections(self):
        client = self.start()
        uri = self.open(client, SCRIPT)
        folds = client.about("foldingRange", uri)
        self.assertEqual([(fold["startLine"], fold["endLine"]) for fold in folds], [(0, 6), (2, 6), (4, 6)])
        selection, _ = client.about("selectionRange", uri, positions=[position(4, 3), position(99, 0)])
        steps = []
        while selection:
            steps.append(place(selection))
            selection = selection.get("parent")
        self.assertEqual(steps, [(4, 2, 4, 6), (4, 2, 4, 8), (4, 2, 4, 10), (4, 0, 6, 36),
                                 (2, 0, 6, 36), (0, 0, 6, 36), (0, 0, 7, 0)])

    def test_a_script_that_is_not_open(self):
        other = self.save("act two.dialogue.md", "Hm.\n\n# Far\n\nMara: At last.\n")
        client = self.start()
        uri = self.open(client, SCRIPT)
        (found,) = client.request("workspace/symbol", {"query": "far"})
        self.assertEqual((found["name"], found["location"]["uri"]), ("Far", other))
        self.assertEqual(place(found["location"]), (2, 0, 2, 5))
        self.assertEqual([link["target"] for link in client.about("documentLink", uri)], [other + "#L3"])
        self.assertIn("At last.", client.at("hover", uri, 6, 6)["contents"]["value"])
        self.assertIn("1 other script", client.at("hover", uri, 4, 3)["contents"]["value"])

    def test_one_odd_link_affects_no_other(self):
        client = self.start()
        uri = self.open(client, "# A\n\n=> [x](-R:)\n\n=> [x](%zz)\n\n=> [x]()\n\n=> [x](#a)\n")
        self.assertEqual([(place(link), link["target"]) for link in client.about("documentLink", uri)],
                         [((8, 7, 8, 9), uri + "#L1")])
        self.assertEqual([bool(client.at("hover", uri, line, 4)) for line in (2, 4, 6, 8)], [False, False, False, True])
        for line in 2, 4, 6:
            self.assertEqual(client.at("completion", uri, line, 7)["items"][0]["label"], "#a")

    def test_awkward_texts(self):
        client = self.start_nesting()
        for name, text in awkward_inputs(*((500_000, 30_000) if OPTIMIZED else (10_000, 500))).items():
            with self.subTest(name):
                uri = self.open(client, f"# Top\n\nA: => [x](#top)\n\n{text}")
                self.assertEqual(client.about("documentSymbol", uri)[0]["name"], "Top")
                self.assertEqual(client.about("foldingRange", uri)[0]["startLine"], 0)
                self.assertEqual(len(client.about("selectionRange", uri, positions=[position(4, 500)])), 1)
                self.assertEqual(client.about("documentLink", uri)[0]["target"], uri + "#L1")
                self.assertTrue(client.at("hover", uri, 2, 0) and client.at("hover", uri, 2, 4))
                client.close(uri)


if __name__ == "__main__":
    unittest.main()
