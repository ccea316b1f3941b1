"""schemas/dialogue-lsp.schema.json says what the product accepts."""

import json
import re

from session import HERE, Session

SCHEMA = json.loads((HERE.parents[1] / "schemas/dialogue-lsp.schema.json").read_text(encoding="utf-8"))
CATALOG = (HERE.parents[1] / "core/catalog/rules.def").read_text(encoding="utf-8")
VARIABLE = SCHEMA["definitions"]["variable"]


class Schema(Session):
    def mistakes(self, settings):
        self.save("dialogue-lsp.toml", settings)
        result = self.run_command("check", "--format", "json", "dialogue-lsp.toml")
        return [found["message"] for found in json.loads(result.stdout)]

    def assert_offers(self, settings, words):
        """The message about a wrong word lists the right ones."""
        (message,) = self.mistakes(settings)
        self.assertCountEqual(set(re.findall(r'"([\w-]+)"', message)) - {"zzzzzz"}, words, message)

    def test_it_has_every_lint_with_its_default(self):
        lints = re.findall(r'^RULE\(\w+, "([\w-]+)", lint, (\w+),', CATALOG, re.M)
        listed = SCHEMA["properties"]["lints"]["properties"]
        self.assertEqual({name: re.search(r"Default: (\w+)", lint["description"])[1] for name, lint in listed.items()},
                         {name: severity.replace("information", "info") for name, severity in lints})
        self.assertEqual(self.mistakes("[lints]\n" + "".join(f'{name} = "off"\n' for name in listed)), [])

    def test_it_has_every_table_level_and_type(self):
        empty = {"object": "{}", "array": "[]"}
        tables = "".join(f"{name} = {empty[table['type']]}\n" for name, table in SCHEMA["properties"].items())
        self.assertEqual(self.mistakes(tables), [])
        self.assert_offers('[lints]\nunreachable = "zzzzzz"', SCHEMA["definitions"]["level"]["enum"])
        self.assert_offers('[variables]\nx = { type = "zzzzzz" }', VARIABLE["properties"]["type"]["enum"])

    def test_its_ranges_are_those_of_the_types(self):
        starts = {rule["if"]["properties"]["type"]["enum"][0]: rule["then"]["properties"]["start"]
                  for rule in VARIABLE["allOf"] if "properties" in rule["then"]}
        for name in "percent", "age":
            least, most = starts[name]["minimum"], starts[name]["maximum"]
            counts = [len(self.mistakes(f'[variables]\nx = {{ type = "{name}", start = {start} }}'))
                      for start in (least - 1, least, most, most + 1)]
            self.assertEqual(counts, [1, 0, 0, 1], name)

    def test_the_examples_in_the_reference_have_no_mistakes(self):
        page = (HERE.parents[1] / "docs/configuration.md").read_text(encoding="utf-8")
        examples = re.findall(r"^## (\S+\.toml)\n.*?^```toml\n(.*?)^```", page, re.M | re.S)
        for name, text in examples:
            self.save(name, text)
        result = self.run_command("check", "--strict", *(name for name, _ in examples))
        self.assertEqual((len(examples), result.returncode, result.stdout), (2, 0, ""))
