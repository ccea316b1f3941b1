"""The gettext template and `dialogue-lsp translate`, with GNU gettext as the judge of the files."""

import json
import os
import shutil
import subprocess

from session import HERE, Session, needs_optimizer

SCRIPT = ('# Inn\n\n<!-- context: Ends in \\ -->\nAnn: Hi, `"Name"`. #line=a\n\nIt "rains" \\\\ pours. #line=b\n\n'
          '- Run. #line=c => [On](sub/b.dialogue.md)\n- => [Hide #line=d](#END)\n')
SOURCES = {"a": 'Hi, `"Name"`.', "b": 'It "rains" \\\\ pours.', "c": "Run.", "d": "Hide", "e": "Dawn."}


def entry(line_id, text, source=None, flags=""):
    return f'{flags}msgctxt "{line_id}"\nmsgid {json.dumps(source or SOURCES[line_id])}\nmsgstr {json.dumps(text)}\n\n'


class Translate(Session):
    def setUp(self):
        super().setUp()
        self.save_all({"a.dialogue.md": SCRIPT, "sub/b.dialogue.md": "Dawn. #line=e\n",
                       "dialogue-lsp.toml": '[story]\nstart = "a.dialogue.md"\n'}, "story")
        self.save("dialogue.toml", '[diagnostics]\ndisable = ["DLG2016"]\n')

    def gettext(self, *command):
        result = subprocess.run(command, cwd=self.root, capture_output=True, text=True, stdin=subprocess.DEVNULL,
                                env={**os.environ, "LC_ALL": "C.UTF-8"})
        self.assertEqual(result.returncode, 0, result.stderr)

    def translate(self, catalog=None, status=0, out="fr", story="story"):
        if catalog is not None:
            self.save("fr.po", catalog)
        result = self.run_command("translate", story, "--with", "fr.po", "--out", out)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def texts(self, folder="fr"):
        return [row["text"] for row in self.exported(folder, "--no-chance")]

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file() and path.suffix != ".po"}

    @needs_optimizer
    def test_the_assize_through_gettext(self):
        shutil.copytree(HERE.parent / "stories/the-assize", self.root / "assize")
        refused = self.run_command("export", "assize", "--format", "pot")
        self.assertEqual((refused.returncode, refused.stdout), (2, ""))
        self.assertIn("dialogue-lsp ids", refused.stderr)
        self.run_well("ids", "assize")
        self.save("story.pot", self.run_well("export", "assize", "--format", "pot").stdout)
        self.gettext("msgfmt", "--check", "-o", "story.mo", "story.pot")
        self.gettext("msginit", "--no-translator", "-l", "fr", "-i", "story.pot", "-o", "empty.po")
        self.gettext("msgen", "-o", "same.po", "empty.po")
        self.gettext("msgfilter", "--keep-header", "-i", "same.po", "-o", "fr.po", "sed", "s/^/Été: /")
        first = self.root / "assize/1-the-steep.dialogue.md"
        first.write_text(first.read_text().replace("A curate.", "A poor curate."))
        self.save("story.pot", self.run_well("export", "assize", "--format", "pot").stdout)
        self.gettext("msgmerge", "--update", "--previous", "--width=30", "fr.po", "story.pot")
        self.assertRegex(self.translate(story="assize").stdout, r"\(99%\)\. Left as written: 1 fuzzy\.")
        self.assertEqual(self.texts(), [text if text == "A poor curate." else f"Été: {text}"
                                        for text in self.texts("assize")])
        self.assertEqual(*(self.json_of("odds", folder, "--set", "hours_left=1")["endings"][0]["probability"]
                           for folder in ("assize", "fr")))
        self.assertEqual(*(self.run_well("check", folder).stdout.replace(folder + "/", "")
                           for folder in ("assize", "fr")))

    def test_the_template_has_the_notes_that_a_translator_needs(self):
        template = self.run_well("export", "story", "--format", "pot").stdout
        self.assertIn('#. Kind: narration\n#. Scene: Inn\n#. Previous: Ann: Hi, {Name}.\n#: story/a.dialogue.md:6\n'
                      + entry("b", "")[:-1], template)
        self.save("story.pot", template)
        self.gettext("msgen", "-o", "fr.po", "story.pot")
        self.assertIn("#. Context: Ends in \\", (self.root / "fr.po").read_text())
        self.assertEqual(self.translate().stdout, "Translated 5 of 5 lines (100%).\n")

    def test_the_copy_has_its_settings_and_is_no_part_of_the_story(self):
        catalog = "\ufeff#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"Vieux\"\n\n" + entry("e", "Note: - a\n\n=> #b")
        self.translate(catalog.replace("\n", "\r\n").rstrip(), out="story/fr", story="story/a.dialogue.md")
        self.assertEqual(self.texts("story/fr")[-1], "Note: - a => #b")
        self.assertEqual((self.root / "story/fr/dialogue.toml").read_text(), (self.root / "dialogue.toml").read_text())
        self.assertEqual(len(self.texts("story")), 5)

    def test_an_unfit_translation_leaves_the_original(self):
        catalog = entry("b", "Il pleut.", flags="#, fuzzy\n") + entry("c", "Cours.", source="Walk.") + entry("d", "")
        result = self.translate(catalog + entry("e", "Aube."))
        self.assertEqual(result.stdout, "Translated 1 of 5 lines (20%). "
                                        "Left as written: 2 missing, 1 fuzzy and 1 made for older words.\n")
        self.assertIn("story/a.dialogue.md:8: The translation of c was made for older words: “Walk.”", result.stderr)
        self.assertIn('loses `"Name"`', self.translate(catalog + entry("a", "Salut."), status=1).stderr)
        self.assertEqual(self.texts(), self.texts("story"))

    def test_nobody_loses_work(self):
        self.save("fr/notes.txt", "Mine.")
        self.translate(entry("e", "Aube."))
        self.translate(entry("e", "L'aube."))
        self.assertEqual((self.texts()[-1], (self.root / "fr/notes.txt").read_text()), ("L'aube.", "Mine."))
        self.save("fr/sub/b.dialogue.md", "Par un relecteur. #line=e\n")
        self.save("mine/a.dialogue.md", "Mine.\n")
        before = self.files()
        for out, reason in (("fr", "by hand"), ("story", "story itself"), ("mine", "no translation of ours"),
                            (".", "story itself"), ("dialogue.toml", "takes a folder")):
            self.assertIn(reason, self.translate(entry("d", "Cache-toi"), status=2, out=out).stderr)
        self.assertIn("story itself", self.translate(status=2, story="fr").stderr)
        self.assertEqual(self.files(), before)

    def test_a_damaged_catalog_is_refused_at_its_line(self):
        for catalog, reason in (('msgid "a"\nmsgstr "b "c""', "line 2 has words outside"), ('msgid "a', "never closed"),
                                ('msgctxt "a"\nmsgid "b"\n', "no msgstr"), ("file,line\n", "line 1 has “file,line”"),
                                ('msgid "a"\nmsgstr "C:\\q"', "backslash"), (b'msgid "a"\nmsgstr "\xe9"', "UTF-8")):
            self.assertIn(reason, self.translate(catalog, status=2).stderr)
        self.assertFalse((self.root / "fr").exists())
