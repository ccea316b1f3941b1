"""The flow lints across the scripts of a story."""

from lsp_client import replace
from session import CHANGED, Session
from story_session import START

GAME = '[variables]\nlamp = { type = "yesno" }\n[keys]\nDark = "NOT lamp"\n[commands]\nTake = "set lamp = true"\n'
FLOW_LINTS = {"unreachable", "falls-through", "endless-loop"}
OUTCOMES = "# Gate\n\n- => [Win](b.dialogue.md#won)\n- => [Lose](b.dialogue.md#lost)\n"
WON_AND_LOST = "# Won\n\nAnn: Hurrah.\n\n# Lost\n\nAnn: Alas.\n"


class StoryLints(Session):
    def setUp(self):
        super().setUp()
        self.save("dialogue-lsp.toml", START + GAME)
        self.save("dialogue.toml", '[diagnostics]\ndisable = ["DLG2016"]\n')

    def lints(self, *paths, **scripts):
        self.save_all({f"{name}.dialogue.md": text for name, text in scripts.items()})
        return [(found["path"][0], found["range"]["start"]["line"], found["code"])
                for found in self.json_of("check", *paths) if found["code"] in FLOW_LINTS]

    def test_only_routes_from_the_start_reach_a_scene(self):
        scripts = {"a": "=> [In](b.dialogue.md#yard)\n\n# Cut\n\n=> [In](b.dialogue.md#cellar)\n",
                   "b": "# Top\n\n# Yard\n\n=> [End](#END)\n\n# Cellar\n"}
        in_b = [("b", 0, "unreachable"), ("b", 6, "unreachable")]
        self.assertEqual(self.lints(**scripts), [("a", 2, "unreachable"), *in_b])
        self.assertEqual(self.lints("b.dialogue.md"), in_b)
        self.save("dialogue-lsp.toml", GAME)
        self.assertEqual([found for found in self.lints() if found[0] == "b"], [])

    def test_a_loop_through_two_scripts_needs_a_way_out(self):
        there, back = "# A\n\n=> [There](b.dialogue.md)\n", "# B\n\n=> [Back](a.dialogue.md#a)\n"
        self.assertEqual(self.lints(a=there, b=back), [("b", 2, "endless-loop")])
        self.assertEqual(self.lints("b.dialogue.md"), [("b", 2, "endless-loop")])
        self.assertEqual(self.lints(b=back.replace("=>", "`Wet?` =>")), [])
        self.save("dialogue-lsp.toml", GAME)
        self.assertEqual(self.lints(b=back), [])

    def test_outcomes_in_another_script_fall_through(self):
        self.assertEqual(self.lints(a=OUTCOMES, b=WON_AND_LOST), [("b", 0, "falls-through")])
        self.assertEqual(self.lints("b.dialogue.md"), [("b", 0, "falls-through")])
        self.assertEqual(self.lints(b=WON_AND_LOST.replace("Hurrah.", "Hurrah. => [End](#END)")), [])

    def test_nothing_falls_through_where_the_way_on_is_never_taken(self):
        either_way = WON_AND_LOST.replace("Ann: Hurrah.", "`lamp?` => [End](#END)\n\n`Dark?` => [End](#END)")
        only_with_the_lamp = WON_AND_LOST.replace("Ann: Hurrah.", "`lamp?` => [End](#END)")
        for settings in START + GAME, GAME:
            self.save("dialogue-lsp.toml", settings)
            for first, outcomes, falls in [
                ("", either_way, False),
                ("", either_way.replace("Dark", "Wet"), True),
                ("`Take()`\n\n", only_with_the_lamp, False),
                ("- `99.99%` `Take()`\n- `%` Ann: Nothing.\n\n", only_with_the_lamp, True),
            ]:
                found = self.lints(a=first + OUTCOMES.replace("b.dialogue.md", "") + "\n" + outcomes)
                self.assertEqual([code for *_, code in found], ["falls-through"] * falls, (settings, first, outcomes))

    def test_an_edit_changes_the_lints_of_other_scripts_open_or_closed(self):
        first, second = self.save("a.dialogue.md", OUTCOMES), self.save("b.dialogue.md", WON_AND_LOST)
        for is_open in False, True:
            client = self.start()
            if is_open:
                client.open(second, WON_AND_LOST)
            self.await_codes(client, second, ["falls-through"])
            client.open(first, OUTCOMES)
            client.change(first, replace(2, 0, 3, 0, ""))
            self.await_codes(client, second, ["unreachable"])
            client.close(first)
            self.await_codes(client, second, ["falls-through"])
            self.watched(client, self.save("a.dialogue.md", "=> [Win](b.dialogue.md)\n"), CHANGED)
            self.await_codes(client, second, [])
            self.save("a.dialogue.md", OUTCOMES)
