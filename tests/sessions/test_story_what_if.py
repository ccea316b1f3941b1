"""One what-if for a whole story."""

from lsp_client import insert, replace
from session import DELETED, INVALID_PARAMS
from story_session import GAME, QUAY, START, WHOLE, StorySession

CHANGED_METHOD = "dialoguedown/whatIfChanged"
WITH_THE_LAMP = "reached in 50% of runs · ends here 50% · what-if"
FROM_THE_TOWER = "reached in 100% of runs · ends here 100% · what-if"


class StoryWhatIf(StorySession):
    def announced(self):
        """Takes the states that have been sent so far."""
        self.client.settle()
        states = [message["params"] for message in self.client.received if message["method"] == CHANGED_METHOD]
        self.client.received.clear()
        return states

    def await_state(self, **fields):
        while True:
            state = self.client.wait_for(CHANGED_METHOD)["params"]
            self.assertNotIn("reason", state)
            if fields.items() <= state.items():
                return

    def current(self, uri):
        return self.ask("whatIfOptions", uri)["current"]

    def test_any_script_sets_it_and_every_open_one_hears(self):
        self.begin(self.quay, self.street)
        state = {"story": self.settings, "set": {"lamp": "yes"}, "notes": []}
        states = [{"textDocument": {"uri": uri}, **state} for uri in (self.quay, self.street)]
        self.assertEqual(self.ask("whatIf", self.quay, set={"lamp": "yes"}), states[0])
        self.assertCountEqual(self.announced(), states)
        self.assertEqual((self.lenses()[1], self.current(self.street)), (WITH_THE_LAMP, states[1]))
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 50% · what-if"])
        self.ask("whatIf", self.street)
        self.assertCountEqual(self.announced(), [{**each, "set": {}} for each in states])
        self.assertEqual(self.lenses(), WHOLE)

    def test_another_story_keeps_its_own(self):
        self.save("other/dialogue-lsp.toml", START + GAME)
        other = self.save("other/a.dialogue.md", "# Alone\n")
        self.begin(self.quay, other)
        self.ask("whatIf", self.quay, set={"lamp": "yes"})
        self.assertEqual([state["textDocument"]["uri"] for state in self.announced()], [self.quay])
        self.assertEqual(self.lenses(other), ["reached in 100% of runs · ends here 100%"])

    def test_it_outlives_every_tab_and_greets_a_script_that_is_opened(self):
        self.begin(self.quay)
        self.assertEqual(self.announced(), [])
        self.ask("whatIf", self.street, set={"lamp": "yes"})
        self.client.close(self.quay)
        self.announced()
        self.assertEqual(self.current(self.quay)["set"], {"lamp": "yes"})
        self.open_saved(self.street)
        self.await_state(textDocument={"uri": self.street}, set={"lamp": "yes"})
        self.assertEqual(self.lenses()[1], WITH_THE_LAMP)

    def test_it_greets_an_open_script_that_joins_the_story(self):
        inner = self.save("sub/dialogue-lsp.toml", GAME)
        self.begin(self.street)
        self.ask("whatIf", self.quay, set={"lamp": "yes"})
        self.assertEqual(self.announced(), [])
        self.path_of(inner).unlink()
        self.watched(self.client, inner, DELETED)
        self.await_state(textDocument={"uri": self.street}, story=self.settings, set={"lamp": "yes"})

    def test_a_scene_is_named_as_each_script_can_send_it_back(self):
        self.begin(self.quay, self.street)
        place = "sub/b.dialogue.md#tower"
        for uri, name in (self.quay, place), (self.street, "tower"):
            for sent in "tower", "#tower", place, name:
                state = self.ask("whatIf", uri, start=sent)
                self.assertEqual((state["from"], state["place"]), (name, place))
        self.assertEqual(self.lenses()[1], FROM_THE_TOWER)
        self.assertEqual(self.lenses(self.quay), ["reached in 0% of runs · ends here 0% · what-if"])
        for misfit in "nowhere", "a.dialogue.md#tower", "gone.dialogue.md":
            self.assert_error(self.call("whatIf", self.quay, start=misfit), INVALID_PARAMS)
        self.ask("whatIf", self.quay, start="sub/b.dialogue.md")
        self.assertEqual(self.lenses()[0], FROM_THE_TOWER)

    def test_an_anchor_is_first_looked_up_in_the_script_at_hand(self):
        self.save("a.dialogue.md", QUAY + "\n# Tower\n")
        self.begin()
        self.assertEqual([self.ask("whatIf", uri, start="tower")["place"] for uri in (self.quay, self.street)],
                         ["a.dialogue.md#tower", "sub/b.dialogue.md#tower"])

    def test_the_options_cover_the_story(self):
        self.save("a.dialogue.md", "`Wet?` Ann: Rain.\n\n" + QUAY)
        self.begin(self.street)
        options = self.ask("whatIfOptions", self.street)
        self.assertEqual(options["scenes"], [
            {"anchor": "street", "title": "Street", "from": "street", "script": "sub/b.dialogue.md"},
            {"anchor": "tower", "title": "Tower", "from": "tower", "script": "sub/b.dialogue.md"},
            {"anchor": "quay", "title": "Quay", "from": "a.dialogue.md#quay", "script": "a.dialogue.md"}])
        self.assertEqual([key["name"] for key in options["keys"]], ["lamp", "luck", "Wet"])
        self.assertEqual(self.ask("whatIf", self.street, set={"Wet": "no"})["set"], {"Wet": "no"})

    def test_it_follows_a_title_as_that_is_typed(self):
        self.begin(self.quay, self.street)
        self.ask("whatIf", self.quay, start="tower")
        for change in replace(6, 2, 6, 7, "B"), insert(6, 3, "el"), insert(6, 5, "fry"):
            self.client.change(self.street, change)
            self.assertEqual(self.lenses()[1], FROM_THE_TOWER)
        self.await_state(place="sub/b.dialogue.md#belfry")

    def test_it_stays_with_its_scene_when_another_is_added_above(self):
        self.begin(self.street)
        self.ask("whatIf", self.street, start="tower")
        self.client.change(self.street, insert(6, 0, "# Stairs\n\n"))
        self.assertEqual((self.lenses()[2], self.current(self.street)["from"]), (FROM_THE_TOWER, "tower"))

    def test_it_is_dropped_aloud_with_its_scene(self):
        self.begin(self.quay, self.street)
        self.ask("whatIf", self.quay, start="tower")
        self.announced()
        self.client.change(self.street, replace(6, 0, 10, 0, ""))
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 50%"])
        dropped = self.client.wait_for(CHANGED_METHOD)["params"]
        self.assertNotIn("from", dropped)
        self.assertIn("tower", dropped["reason"])

    def test_it_follows_a_renamed_script(self):
        self.begin(self.quay, self.street)
        self.ask("whatIf", self.quay, start="tower", set={"luck": "5"})
        moved = self.move(self.street, "later/c.dialogue.md", is_open=True)
        self.assertEqual(self.lenses(moved)[1], FROM_THE_TOWER)
        self.await_state(place="later/c.dialogue.md#tower", set={"luck": "5"})

    def test_it_follows_a_renamed_script_that_is_closed(self):
        self.begin(self.quay)
        self.ask("whatIf", self.quay, start="tower")
        self.move(self.street, "c.dialogue.md")
        self.assertEqual(self.lenses(self.quay), ["reached in 0% of runs · ends here 0% · what-if"])
        self.await_state(place="c.dialogue.md#tower")

    def test_it_follows_a_renamed_variable_or_key(self):
        self.save("a.dialogue.md", "`Wet?` Ann: Rain.\n\n" + QUAY)
        self.begin(self.quay, self.street, self.settings)
        self.ask("whatIf", self.quay, set={"lamp": "yes", "Wet": "no"})
        for uri, line, name, expected in [(self.street, 2, "torch", {"torch": "yes", "Wet": "no"}),
                                          (self.quay, 0, "Damp", {"torch": "yes", "Damp": "no"})]:
            self.apply(self.client.at("rename", uri, line, 2, newName=name))
            self.assertEqual(self.lenses()[1], WITH_THE_LAMP)
            self.await_state(set=expected)

    def test_it_says_when_the_script_overwrites_a_value_at_once(self):
        self.begin(self.quay)
        self.assertEqual(self.ask("whatIf", self.quay, set={"lamp": "no", "luck": 5})["notes"], [])
        self.assertNotIn("warning", [event["kind"] for event in self.ask("play", self.quay)["transcript"]])
        self.client.change(self.quay, insert(1, 0, "\n`Take()`\n"))
        note, = self.current(self.quay)["notes"]
        self.assertIn("lamp", note)
        first = self.ask("play", self.quay)["transcript"][0]
        self.assertEqual(first["kind"], "warning")
        self.assertIn("lamp", first["text"])
