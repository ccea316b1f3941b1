"""The cases in conformance/, one to a line.

directed.jsonl has one rule to a case, model-labelled from the language's rules. corners.jsonl has places where two
readings of a rule are plausible, with the labels that DialogueDown's own compiler gives at commit cdcf646.

A case has a `source`, perhaps a `config`, `diagnostics` as [code, start, end] and `weights` as [start, end,
probability]. A null end is any end after the start, and a null probability cannot be known.
"""

import json
import re

from session import HERE, Session, findings


class Conformance(Session):
    def run_cases(self, name):
        client = self.start()
        for line in (HERE / "conformance" / name).read_bytes().splitlines():
            case = json.loads(line)
            with self.subTest(case["id"]):
                if "config" in case:
                    self.save(f"{case['id']}/dialogue.toml", case["config"])
                uri = self.open(client, case["source"], f"{case['id']}/case.dialogue.md")
                self.assert_diagnostics(case["diagnostics"], findings(client.diagnostics(uri)))
                self.assert_weights(client, uri, case)
                client.close(uri)

    def assert_diagnostics(self, expected, published):
        open_ended = {(code, *start) for code, start, end in expected if end is None}
        found = [each[:3] if each[:3] in open_ended and each[3:] > each[1:3] else each for each in published]
        self.assertCountEqual([each for each in found if each[0].startswith("DLG")],
                              [(code, *start, *(end or [])) for code, start, end in expected])

    def assert_weights(self, client, uri, case):
        tokens = client.tokens(uri)
        self.assert_tokens_fit(case["source"], tokens)
        for start, end, probability in case.get("weights", []):
            self.assertIn((*start, end[1] - start[1]), [token[:3] for token in tokens])
            shown = client.at("hover", uri, start[0], start[1] + 1)["contents"]["value"]
            if probability is not None:
                percent = float(re.search(r"(\d+(?:\.\d+)?)\\?%", shown)[1])
                self.assertAlmostEqual(percent, 100 * probability, delta=0.0501)
                self.assertEqual(percent > 0, probability > 0)

    def test_directed(self):
        self.run_cases("directed.jsonl")

    def test_corners(self):
        self.run_cases("corners.jsonl")
