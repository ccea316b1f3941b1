"""`dialogue-lsp play`."""

import re
import shlex

from session import BROKEN_JUMP, HERE, Session

DOCS = HERE.parents[1] / "docs"
STORY = """# Shop

Ann: You have `"coins"`.

- `Rich?` Buy the boat.
- Pay. `Pay()`
- Leave. => [Out](#END)

Ann: Now `"coins"`.

- `100%` Bob: Heads.
- `0%` Bob: Secret.
- `Rich?` `%` Bob: Hidden.

# Street

- Stay.
- Go.
"""
GAME = """[variables]
coins = { type = "number", start = 5 }
[keys]
Rich = "coins > 9"
[commands]
Pay = "set coins -= 2"
"""


def said(result):
    return re.findall(r"^(?:Ann|Bob): (.*)$", result.stdout, re.M)


def codes(result):
    return re.findall(r"^Replay code (dd2-\S+)$", result.stdout, re.M)


class PlayCommand(Session):
    def setUp(self):
        super().setUp()
        self.save("a.dialogue.md", STORY)
        self.save("dialogue-lsp.toml", GAME)

    def play(self, *arguments, typed="", status=0):
        result = self.run_command("play", "a.dialogue.md", *arguments, stdin=typed.encode())
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_a_scripted_run_keeps_what_came_before_a_back(self):
        result = self.play("--seed", "7", "--choose", "2, Back,2", typed="quit\n")
        self.assertEqual(said(result), ["You have 5.", "Now 3.", "Heads.", "Now 3.", "Heads."])
        for text in ("Seed 7\n", "  1. (closed) Buy the boat.\n  2. Pay.\n", "[back to the menu at line 5]",
                     "[draw 100% / 0% / closed: option 1 won, line 11]", "[state: coins = 3]"):
            self.assertIn(text, result.stdout)
        self.assertNotRegex(result.stdout, "Secret|Hidden|quit")

    def test_a_code_plays_the_same_run_and_can_be_continued(self):
        first = self.play("--set", "coins=12", "--from", "shop", "--choose", "1,back,2")
        self.assertEqual(self.play("--replay", codes(first)[0]).stdout, first.stdout)
        self.assertIn("The end (Street)", self.play("--replay", codes(first)[0], "--choose", "2").stdout)

    def test_an_input_that_does_not_fit_comes_after_what_did(self):
        result = self.play("--choose", "2,9,1", status=2)
        self.assertEqual(said(result)[-1], "Heads.")
        self.assertRegex(result.stderr, "input 2 of 3.*line 17 has no option 9")
        self.assertIn("Rich is false", self.play("--choose", "1", status=2).stderr)

    def test_a_code_that_is_damaged_or_outdated_says_where(self):
        code = codes(self.play("--seed", "1", "--from", "shop", "--choose", "2,2"))[0]
        self.assertIn("group 2", self.play("--replay", code[:14] + "u" + code[15:], status=2).stderr)
        self.save("a.dialogue.md", STORY[:STORY.index("# Street")])
        result = self.play("--replay", code, status=2)
        self.assertEqual(said(result)[-1], "Heads.")
        self.assertIn("input 2 of 2", result.stderr)
        self.save("a.dialogue.md", STORY[STORY.index("Ann: You"):STORY.index("# Street")])
        self.assertRegex(self.play("--replay", code, status=2).stderr, "at its start.*#shop")
        self.save("a.dialogue.md", "Hello.\n")
        self.assertIn("from another story", self.play("--replay", code, status=2).stderr)

    def test_bad_usage_plays_nothing(self):
        for arguments in (["--seed", "-1"], ["--seed", str(2 ** 64)], ["--seed", ""], ["--choose", "1,,2"],
                          ["--choose", "left"], ["--from", "nowhere"], ["--set", "coins=many"], ["--replay", ""],
                          ["--replay", "dd1", "--seed", "1"]):
            with self.subTest(arguments):
                result = self.play(*arguments, status=2)
                self.assertEqual((result.stdout, bool(result.stderr)), ("", True))

    def test_a_wrong_answer_asks_again(self):
        result = self.play(typed="1\nwhat\n\n9\nback\nset\nset coins=x\nhelp\nSet\tcoins = 20\r\n1\nstate\ncode")
        self.assertEqual(said(result), ["You have 5.", "Now 20.", "Heads."])
        self.assertIn("coins = 20  (number)", result.stdout)
        self.assertEqual(len(codes(result)), 2)
        self.assertEqual(said(self.play("--replay", codes(result)[0])), said(result))

    def test_a_reroll_starts_over_with_a_new_seed(self):
        seed = str(2 ** 64 - 1)
        result = self.play("--seed", seed, "--set", "coins=8", typed="3\nreroll\nquit\n2\n")
        self.assertEqual(said(result), ["You have 8."] * 2)
        self.assertEqual([shown == seed for shown in re.findall(r"^Seed (\d+)$", result.stdout, re.M)], [True, False])
        self.assertEqual(len(set(codes(result))), 2)

    def test_a_script_with_errors_still_plays(self):
        self.save("a.dialogue.md", BROKEN_JUMP + "\n\nAnn: On.\n")
        result = self.play(status=1)
        self.assertEqual(said(result), ["On."])
        self.assertIn("DLG2009", result.stderr)

    def test_an_endless_loop_is_stopped(self):
        self.save("a.dialogue.md", "# A\n\n=> [Again](#a)\n")
        self.assertIn("The run was stopped", self.play("--choose", "").stdout)

    def test_a_negative_weight_stops_the_run(self):
        self.save("a.dialogue.md", "Ann: Before.\n\n- `coins%` Ann: A.\n- `%` Ann: B.\n\nAnn: After.\n")
        result = self.play("--set", "coins=-1", "--choose", "")
        self.assertEqual(said(result), ["Before."])
        self.assertRegex(result.stdout, "negative")
        self.assertNotIn("The end", result.stdout)
        self.assertEqual(said(self.play("--set", "coins=0", "--choose", "")), ["Before.", "B.", "After."])

    def test_a_speaker_with_no_words_gets_an_empty_line(self):
        self.save("a.dialogue.md", "Ann: `Pay()`\n\nBob:\n\n`Pay()`\n\nAnn: => [Go](#g)\n\n# G\n\n=> [Out](#END)\n")
        lines = self.play("--choose", "").stdout.splitlines()
        self.assertEqual([line for line in lines if line.endswith(":")], ["Ann:", "Bob:", "Ann:"])

    def test_control_characters_never_reach_the_terminal(self):
        self.save("a.dialogue.md", '# T\x1b\n\n"A\x07": x\x1b[2J\x9b `"k\x1b"` `("c\x1b")`\n\n- o\u202e\n')
        result = self.play(typed="state\nset k\x1b=\x1b\n1\n")
        self.assertIn("x\ufffd[2J", result.stdout)
        self.assertNotRegex(result.stdout + result.stderr, "[\x07\x1b\x9b\u202e]")

    def test_the_manual_shows_what_the_commands_print(self):
        self.root = DOCS / "examples/toll-gate"
        for page in ("play.md", "stats.md", "sending.md"):
            shown = re.findall(r"```console\n\$ dialogue-lsp ([^\n]*)\n(.*?)(?:…\n)?```",
                               (DOCS / page).read_text(encoding="utf-8"), re.S)
            self.assertTrue(shown)
            for command, output in shown:
                printed = self.run_command(*shlex.split(command)).stdout.replace("\r", "").lstrip("\ufeff")
                self.assertEqual(printed[:len(output)], output)
