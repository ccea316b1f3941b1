"""`[story] start`: the odds of a whole story in the editor and on the command line."""

import shutil

from lsp_client import insert, replace, span
from session import CHANGED, CREATED, DELETED, HERE, INVALID_PARAMS
from story_session import ALONE, GAME, NOTHING_LEADS_HERE, QUAY, START, STREET, WHOLE, StorySession


class InTheEditor(StorySession):
    def settings_messages(self, count):
        def messages():
            return [found["message"] for found in self.client.published.get(self.settings, {}).get("diagnostics", [])]

        self.client.wait_until(lambda: len(messages()) == count)
        return messages()

    def test_a_later_script_has_the_odds_of_the_whole_story(self):
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.assertRegex(self.hover(6, 3), r"(?s)reached in 12.5% of runs.*Runs start in a.dialogue.md")
        self.assertIn("25% chance that lamp is true", self.hover(2, 2))
        self.assertIn("In the whole story, this draw is reached in 12.5% of runs, and this option in 10%",
                      self.hover(8, 4))
        self.assertEqual(self.hints(), ["→ 80%", "→ 20%"])

    def test_a_script_names_its_story_even_while_it_is_closed(self):
        self.begin(self.quay)
        for uri in self.quay, self.street:
            self.assertEqual(self.ask("story", uri), {"uri": self.settings, "title": self.root.name, "whole": True})
        self.assert_error(self.call("story", self.uri("gone.dialogue.md")), INVALID_PARAMS)

    def test_a_script_with_no_story_is_a_story_of_one_while_it_is_open(self):
        self.save("unnamed/dialogue-lsp.toml", GAME)
        self.save("missing/dialogue-lsp.toml", START)
        self.begin()
        for name, title in ("unnamed/c.dialogue.md", "c"), ("missing/c.dialogue.md", "c"), ("notes.md", "notes.md"):
            uri = self.save(name, STREET)
            for method in "story", "play", "storyMap", "whatIf", "whatIfOptions":
                self.assert_error(self.call(method, uri), INVALID_PARAMS)
            self.open_saved(uri)
            self.assertEqual(self.ask("story", uri), {"uri": uri, "title": title, "whole": False})
        self.client.open("untitled:Untitled-1", QUAY)
        self.assertFalse(self.ask("story", "untitled:Untitled-1")["whole"])
        self.assertEqual(self.lenses("untitled:Untitled-1"), ["reached in 100% of runs · ends here 100%"])

    def test_open_scripts_share_one_solve(self):
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 50%"])
        self.client.change(self.quay, insert(3, 11, "Oh. "))
        self.assertEqual(self.lenses(), WHOLE)
        self.assertEqual(self.solves(), 1)

    def test_only_what_can_change_a_chance_is_solved_again(self):
        self.begin(self.quay, self.street, self.settings)
        self.assertEqual(self.lenses(), WHOLE)
        for uri, change in [
            (self.quay, insert(1, 0, "\nAnn: A new line.\n")),
            (self.quay, replace(2, 0, 2, 16, "Bob: Other *words*.")),
            (self.street, insert(10, 0, "\nAnn: Goodbye. `Wave()`\n\n`Bow()`\n")),
            (self.settings, insert(0, 0, "# A comment.\n")),
            (self.settings, insert(4, 23, ', doc = "Of brass."')),
        ]:
            self.client.change(uri, change)
            self.assertEqual((self.lenses(), self.solves()), (WHOLE, 1), change)
        self.client.change(self.settings, {"text": START + GAME.replace("lamp = true", "lamp = chance(40)")})
        self.assertEqual((self.lenses()[1], self.solves()), ("reached in 5% of runs · ends here 5%", 2))

    def test_a_change_to_a_closed_script_asks_for_new_lenses(self):
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.client.received.clear()
        self.watched(self.client, self.save("a.dialogue.md", QUAY.replace("25%", "50%")), CHANGED)
        self.client.wait_for("workspace/codeLens/refresh")
        self.assertEqual(self.lenses()[1], "reached in 25% of runs · ends here 25%")

    def test_an_unsaved_edit_to_another_script_counts_until_that_is_closed(self):
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.client.change(self.quay, replace(2, 3, 2, 5, "50"))
        self.client.wait_for("workspace/codeLens/refresh")
        self.assertEqual(self.lenses()[1], "reached in 25% of runs · ends here 25%")
        self.client.change(self.quay, replace(5, 30, 5, 36, "tower"))
        self.assertEqual(self.lenses(),
                         ["reached in 0% of runs · ends here 0%", "reached in 50% of runs · ends here 50%"])
        self.client.close(self.quay)
        self.assertEqual(self.lenses(), WHOLE)

    def test_a_change_on_disk_counts(self):
        for watcher in True, False:
            self.save("a.dialogue.md", QUAY)
            self.begin(self.street, watcher=watcher)
            self.assertEqual(self.lenses(), WHOLE)
            self.save("a.dialogue.md", "# Quay\n")
            if watcher:
                self.watched(self.client, self.quay, CHANGED)
            else:
                self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.street}})
            self.assertEqual(self.lenses(), [NOTHING_LEADS_HERE] * 2)
            self.assertIn("a.dialogue.md", self.hover(0, 3))

    def test_unsaved_settings_count_for_closed_scripts(self):
        self.save("dialogue-lsp.toml", "")
        self.begin(self.street)
        self.client.open(self.settings, START + GAME, "toml")
        self.assertEqual(self.lenses(), WHOLE)

    def test_a_file_as_people_save_it_joins_the_story(self):
        settings = START.replace('"a.', '"./é 1/../é 1/幕.') + GAME
        self.save("dialogue-lsp.toml", "\ufeff" + settings.replace("\n", "\r\n"))
        self.save("é 1/幕.dialogue.md", "\ufeff" + QUAY.replace("sub/", "../sub/").replace("\n", "\r\n").rstrip())
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)

    def test_a_script_of_another_game_is_passed_over(self):
        self.save("sub/dialogue-lsp.toml", GAME)
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 100%"])
        self.assertIn("finds no such script or scene in this game", self.hover(5, 8, self.quay))
        self.assertEqual(self.lenses(), ALONE)

    def test_a_warning_stays_in_its_own_script(self):
        self.save("a.dialogue.md", "=> [x](gone.dialogue.md)\n\n=> [x](sub/b.dialogue.md)\n")
        self.begin()
        self.client.open(self.street, "=> [x](#b)\n\n# B\n")
        self.assertEqual(self.lenses(), ["reached in 100% of runs · ends here 100%"])
        self.assertNotIn("⚠", self.hover(0, 4))

    def test_without_a_start_a_heading_says_what_is_left_out_and_a_jump_offers_one(self):
        self.save("dialogue-lsp.toml", GAME)
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(), ALONE)
        # It waits for the index.
        self.client.request("workspace/symbol", {"query": ""})
        self.assertRegex(self.hover(0, 3), r"come from \.\./a\.dialogue\.md.*start under \[story\]")

        def offers():
            actions = self.client.about("codeAction", self.quay, range=span(5, 8, 5, 8), context={"diagnostics": []})
            return [action for action in actions if action["title"].startswith("Start the story")]

        (change,), = (offer["edit"]["documentChanges"] for offer in offers())
        self.assertEqual((change["textDocument"]["uri"], [edit["newText"] for edit in change["edits"]]),
                         (self.settings, ["\n" + START]))
        self.client.open(self.settings, GAME + "\n" + START, "toml")
        self.assertEqual((self.lenses(), offers()), (WHOLE, []))

    def test_a_new_start_puts_the_settings_above_all_that_it_leads_to(self):
        for game, inner_settings in ("new", None), ("moved", GAME):
            first = self.save(f"{game}/act1/a.dialogue.md", QUAY.replace("sub/", "../act2/"))
            self.save(f"{game}/act2/b.dialogue.md", STREET)
            (self.root / "dialogue-lsp.toml").unlink(missing_ok=True)
            if inner_settings:
                self.save(f"{game}/act1/dialogue-lsp.toml", inner_settings)
            self.begin(first)
            actions = self.client.about("codeAction", first, range=span(5, 8, 5, 8), context={"diagnostics": []})
            action, = (action for action in actions if action["title"].startswith("Start the story"))
            self.apply(action["edit"])
            self.assertEqual(list((self.root / game).rglob("*.toml")), [self.root / game / "dialogue-lsp.toml"])
            written = (self.root / game / "dialogue-lsp.toml").read_text()
            self.assertIn('start = "act1/a.dialogue.md"', written)
            self.assertIn(inner_settings or "", written)
            self.assertEqual(self.lenses(first), ["reached in 100% of runs · ends here 50%"])

    def test_the_start_follows_its_script_when_that_moves(self):
        self.begin()

        def edits(old, new):
            files = [{"oldUri": self.uri(old), "newUri": self.uri(new)}]
            changes = self.client.request("workspace/willRenameFiles", {"files": files})["documentChanges"]
            return [change["edits"] for change in changes if change["textDocument"]["uri"] == self.settings]

        self.assertEqual(edits("a.dialogue.md", 'sub/"1".dialogue.md'),
                         [[{"range": span(1, 8, 1, 23), "newText": r'"sub/\"1\".dialogue.md"'}]])
        self.assertEqual(edits("sub", "later"), [])

    def test_the_settings_are_examined_again_when_an_open_start_comes_back(self):
        self.save("dialogue-lsp.toml", START + GAME + 'Drop = "set lamp = false"\n')
        self.begin(self.quay)
        self.await_codes(self.client, self.settings, ["unused-name"])
        self.path_of(self.quay).unlink()
        self.watched(self.client, self.quay, DELETED)
        self.await_codes(self.client, self.settings, ["invalid-config"])
        self.watched(self.client, self.save("a.dialogue.md", QUAY), CREATED)
        self.await_codes(self.client, self.settings, ["unused-name"])

    def test_a_jump_is_checked_again_when_its_script_passes_to_another_game(self):
        draft = self.save("c.dialogue.md", "=> [Dive](sub/b.dialogue.md)\n")
        self.begin()
        self.await_codes(self.client, draft, ["DLG2016", "unreachable"])
        self.watched(self.client, self.save("sub/dialogue-lsp.toml", ""), CREATED)
        self.await_codes(self.client, draft, ["DLG2016", "missing-script", "unreachable"])

    def test_a_lone_script_is_proved_once_the_others_pass_to_another_game(self):
        self.save("dialogue-lsp.toml", GAME)
        self.save("a.dialogue.md", "`lamp?` Ann: Light.\n")
        self.save("sub/b.dialogue.md", "`Take()`\n\n`x`\n")
        self.begin()
        self.await_codes(self.client, self.street, ["DLG1102"])
        self.watched(self.client, self.save("sub/dialogue-lsp.toml", ""), CREATED)
        self.await_codes(self.client, self.quay, ["never-heard"])

    def test_deleted_settings_lose_their_mistakes_though_a_script_opens_first(self):
        self.save("dialogue-lsp.toml", "[unclosed\n")
        self.begin()
        self.settings_messages(1)
        self.path_of(self.settings).unlink()
        self.open_saved(self.quay)
        self.watched(self.client, self.settings, DELETED)
        self.settings_messages(0)

    def test_a_missing_start_is_reported_for_as_long_as_it_is_missing(self):
        for opened in [], [self.street], [self.settings]:
            (self.root / "a.dialogue.md").unlink(missing_ok=True)
            self.begin()
            for uri in opened:
                self.client.open(uri, STREET if uri == self.street else START + GAME)
            self.assertIn("There is no script at “a.dialogue.md”", self.settings_messages(1)[0])
            self.watched(self.client, self.save("a.dialogue.md", QUAY), CREATED)
            self.settings_messages(0)
            (self.root / "a.dialogue.md").unlink()
            self.watched(self.client, self.quay, DELETED)
            self.settings_messages(1)


class OnTheCommandLine(StorySession):
    def output(self, *arguments):
        return self.run_well(*arguments).stdout

    def endings(self, *arguments):
        return {ending["anchor"]: round(ending["probability"], 9)
                for ending in self.json_of("odds", *arguments)["endings"]}

    def test_odds_are_the_storys_from_any_of_its_scripts_or_folders(self):
        for script in "a.dialogue.md", "sub/b.dialogue.md", ".", "sub":
            self.assertEqual(self.endings(script), {"quay": 0.5, "street": 0.375, "tower": 0.125})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--follow"), {"street": 1, "tower": 0})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--from", "Tower"), {"street": 0, "tower": 1})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--set", "lamp=yes")["tower"], 0.5)

    def test_a_run_may_start_at_any_scene_or_script(self):
        for path in ".", "a.dialogue.md":
            for scene in "tower", "#tower", "Tower", "sub/b.dialogue.md#tower":
                self.assertEqual(self.endings(path, "--from", scene), {"street": 0, "tower": 1})
                self.assertIn("\n# Tower\n", self.output("play", path, "--from", scene, "--choose", ""))
            self.assertEqual(self.endings(path, "--from", "sub/b.dialogue.md"), {"street": 1, "tower": 0})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--from", "quay")["tower"], 0.125)
        for scene in "nowhere", "sub/b.dialogue.md#quay", "gone.dialogue.md":
            self.assertEqual(self.run_command("odds", ".", "--from", scene).returncode, 2, scene)

    def test_a_scene_that_several_scripts_have_is_the_given_scripts_or_is_refused(self):
        self.save("a.dialogue.md", QUAY + "* => [Fly](c.dialogue.md)\n")
        self.save("c.dialogue.md", "# Tower\n\n# Roof\n")
        self.assertEqual(self.endings("c.dialogue.md", "--from", "tower"), {"roof": 1})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--from", "tower")["tower"], 1)
        for command in "odds", "play":
            result = self.run_command(command, "a.dialogue.md", "--from", "tower")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            for script in "sub/b.dialogue.md", "c.dialogue.md":
                self.assertIn(script, result.stderr)

    def test_standard_input_is_a_story_of_one(self):
        printed = self.run_command("odds", "-", stdin=QUAY.encode()).stdout
        self.assertRegex(printed, r"(?s)Quay +100%.*passed over")
        self.assertNotIn("Tower", printed)

    def test_a_value_that_is_overwritten_before_it_is_read_is_warned_of(self):
        def warnings(*settings):
            return [each["message"] for each in self.json_of("odds", ".", *settings)["warnings"]
                    if each["kind"] == "overwritten"]

        self.assertEqual(warnings("--set", "lamp=no"), [])
        self.save("a.dialogue.md", "`Take()`\n\n" + QUAY)
        message, = warnings("--set", "lamp=no", "--set", "luck=5")
        self.assertIn("lamp", message)
        self.assertEqual(warnings(), [])
        self.save("a.dialogue.md", "`lamp?` Ann: Lit.\n\n`Take()`\n\n" + QUAY)
        self.assertEqual(warnings("--set", "lamp=no"), [])

    def test_a_script_of_another_game_is_passed_over(self):
        self.save("sub/dialogue-lsp.toml", GAME)
        self.assertEqual(self.endings("a.dialogue.md"), {"quay": 1})

    def test_export_and_stats_keep_to_the_scripts_that_are_named(self):
        rows = self.exported("sub")
        self.assertEqual([(row["file"], row["line"], row["chance"]) for row in rows],
                         [("sub/b.dialogue.md", "9", "0.1"), ("sub/b.dialogue.md", "10", "0.025")])
        counted, = self.json_of("stats", "sub")["files"]
        self.assertEqual([(scene["title"], scene["words"]) for scene in counted["scenes"]],
                         [("Street", 0), ("Tower", 5)])
        self.assertAlmostEqual(counted["average"]["words"], 0.1 * 4 + 0.025)
        self.assertIn("Of this script, an average run of the story reads 0.4 words", self.output("stats", "sub"))

    def test_stats_give_the_average_run_of_the_whole_story(self):
        # A line of the draw, a label, and in an eighth of runs a line of the tower.
        average = self.json_of("stats")["average"]
        self.assertAlmostEqual(average.pop("words"), 0.25 * 2 + 0.75 + 1 + 0.1 * 4 + 0.025)
        self.assertAlmostEqual(average.pop("lines"), 2.125)
        self.assertEqual(average, {"exact": True, "assumptions": []})
        self.assertRegex(self.output("stats"), r"An average run of the whole story reads 2\.7 words in 2\.1 lines\.\n$")
        self.save("other/dialogue-lsp.toml", "")
        self.save("other/c.dialogue.md", "Hello.\n")
        self.assertNotIn("average", self.json_of("stats"))

    def test_stats_name_an_undescribed_key_once_and_in_its_own_script(self):
        self.save("a.dialogue.md", "`Wet?` Ann: Rain.\n\n" + QUAY)
        self.save("sub/b.dialogue.md", STREET + "\n`Dark?` Ann: Night.\n")
        stats = self.json_of("stats")
        self.assertEqual([each["average"]["assumptions"] for each in (*stats["files"], stats)],
                         [["Wet"], ["Dark"], ["Dark", "Wet"]])
        printed = self.output("stats")
        self.assertEqual((printed.count("Wet"), printed.count("Dark")), (1, 1))

    def test_the_example_gives_what_following_its_first_script_gives(self):
        shutil.copytree(HERE.parents[1] / "docs/examples/the-bell-diver", self.root / "diver")
        first = "diver/1-the-quay.dialogue.md"
        self.assertEqual(self.output("export", "diver"), self.output("export", "--follow", first))
        self.assertEqual(self.output("odds", "diver/3-the-tower.dialogue.md"), self.output("odds", "--follow", first))

    def test_a_wrong_start_is_an_error_that_names_its_cause(self):
        self.save("other/dialogue-lsp.toml", "")
        self.save("other/c.dialogue.md", "")
        causes = {
            'start = "a.dialogue.md"': "Move it under [story]",
            '[story]\nstrat = "a.dialogue.md"': "Did you mean “start”",
            "[story]\nstart = 1": "must be text in quotes",
            '[story]\nstart = ""': "This is empty",
            '[story]\nstart = "a"': "is not a script",
            '[story]\nstart = "a.dialogue.md#quay"': "with no scene after it",
            f'[story]\nstart = "{self.root}/a.dialogue.md"': "Write the path from this file",
            "[story]\nstart = 'sub\\b.dialogue.md'": "Did you mean sub/b.dialogue.md?",
            '[story]\nstart = "other/c.dialogue.md"': "does not take its settings from this file",
        }
        for settings, cause in causes.items():
            self.save("dialogue-lsp.toml", settings)
            result = self.run_command("odds", "sub/b.dialogue.md")
            self.assertEqual(result.returncode, 1, settings)
            self.assertIn(cause, result.stderr)
            self.assertIn("Tower", result.stdout)
