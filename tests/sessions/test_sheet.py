"""The columns of `export` that are for actors, and `--since`."""

import csv
import io
import shutil

from session import HERE, Session

STORY = """# Inn

<!-- context: She has
     not slept. -->
<!-- private -->
Ann #old: Good *evening*,
`"Name"`. `Wave()` <!-- private --> #warm #line=a => [On](#yard)

# Yard

<!-- private -->
It rains. #line=b

- Bob: Run. #line=c

  <!-- Context: Panting. -->
  Ann: Wait! #line=d
- => [Hide #line=e](#END)

Dawn.
"""
# Each is the whole of one line's change.
EDITS = [("Scalded past knowing", "Scalded beyond knowing"), ("A tax clerk.", "A tax clerk, once."),
         ("A curate.", "A *curate*."), ('`Background("0", "0", "2")`', '`Background("0", "1", "1")`'),
         ("Dunnock: Judge sits", "Hesper: Judge sits"), ("They have *drained* the", "They *have* drained the")]


class Sheet(Session):
    def rows(self, *arguments):
        return self.exported("--no-chance", *arguments)

    def test_the_columns(self):
        self.save("a.dialogue.md", STORY)
        rows = self.rows()
        self.assertEqual(",".join(rows[0]), "file,line,scene,speaker,text,tags,condition,chance,"
                                            "id,kind,source,previous,context")
        self.assertEqual([list(row.values())[7:] for row in rows], [
            ["", "a", "speech", 'Good *evening*, `"Name"`. `Wave()` #warm', "", "She has not slept."],
            ["", "b", "narration", "It rains.", "", ""],
            ["", "c", "option", "Run.", "It rains.", ""],
            ["", "d", "speech", "Wait!", "Bob: Run.", "Panting."],
            ["", "e", "option", "Hide", "It rains.", ""],
            ["", "", "narration", "Dawn.", "Ann: Wait!", ""]])
        self.assertEqual(rows[0]["tags"], "#old #warm")

    def test_picking_rows(self):
        self.save("a.dialogue.md", STORY)
        for arguments, ids in ((["--speaker", "ann"], "ad"), (["--kind", "option"], "ce"),
                               (["--speaker", "Ann", "--speaker", "Bob", "--kind", "option", "."], "c")):
            self.assertEqual("".join(row["id"] for row in self.rows(*arguments)), ids)
        self.assertIn("Did you mean", self.run_well("export", "--speaker", "Anne").stderr)

    def resaved(self, rows, delimiter):
        """With a title, an empty row, a column of its own, and its columns and rows backwards."""
        out = io.StringIO()
        writer = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        writer.writerows([["Session one"], ["Take", *reversed(rows[0])], [""] * 14])
        writer.writerows(["1\n2", *reversed(row.values())] for row in reversed(rows))
        return out.getvalue()

    def test_ten_edits_to_the_assize_are_ten_rows(self):
        shutil.copytree(HERE.parent / "stories/the-assize", self.root, dirs_exist_ok=True)
        first, last = (sorted(self.root.glob("*.md"))[index] for index in (0, -1))
        first.write_text(first.read_text().replace("have drained the", "have *drained* the"))
        self.run_well("ids")
        old = self.rows()
        sheets = {"old.csv": self.run_well("export", "--no-chance").stdout,
                  "semicolons.csv": self.resaved(old, ";"), "tabs.csv": self.resaved(old, "\t")}
        self.save_all(sheets)
        text = first.read_text()
        for before, after in EDITS:
            self.assertEqual(text.count(before), 1)
            text = text.replace(before, after)
        # Neither a comment nor another wrapping is a retake, though every line below them moves.
        first.write_text("<!-- new -->\n\nOne.\n\nOda: Two.\n\n" + text.replace(", but nobody", ",\nbut nobody"))
        gone = [row for row in old if row["file"] == last.name and row["kind"] == "speech"][-2:]
        last.write_text("".join(line for line in last.read_text().splitlines(True)
                                if not any(row["id"] in line for row in gone)))
        self.run_well("ids")
        for name in sheets:
            rows = self.rows("--since", name)
            self.assertEqual([row["status"] for row in rows], ["new"] * 2 + ["changed"] * 6 + ["removed"] * 2)
            self.assertEqual([(row["id"], row["was"]) for row in rows[2:4] + rows[8:] if row["status"] == "changed"],
                             [(row["id"], row["source"]) for row in old[:2]])
            self.assertEqual({row["was"] for row in rows[8:]}, {row["source"] for row in gone})
            self.assertEqual(rows[4]["was"], "Dunnock: " + old[2]["source"])
        self.assertEqual(len(self.rows(first.name, "--since", "old.csv", "--kind", "option")), 3)

    def test_what_a_spreadsheet_does_to_a_cell_is_no_change(self):
        self.save("a.dialogue.md", "007 #line=a\n\ntrue #line=b\n\n50% #line=c\n\n=1 #line=d\n\n=2 #line=e\n\n"
                                   "10 #line=f\n\nno #line=g\n")
        self.save("old.csv", "ID;Source\ra;7\rb;TRUE\rc;50,00 %\rd;'=1\re;=2\rf; 1\rg;NO")
        rows = self.rows("--since", "old.csv")
        self.assertEqual([(row["id"], row["was"]) for row in rows], [("f", "1"), ("g", "NO")])

    def test_an_old_sheet_that_cannot_be_compared_is_refused(self):
        self.save("a.dialogue.md", STORY)
        for sheet, reason in (("file,line,text\na,1,Hi\n", "no column named “id”"), ("id,text\na,Hi\n", "“source”"),
                              ("id,source\n,Hi\n", "none of its rows has an id"), ('id,source\na,"Hi', "never closed"),
                              (b"id,source\na,caf\xe9\n", "UTF-8")):
            self.save("old.csv", sheet)
            result = self.run_command("export", "--since", "old.csv")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(reason, result.stderr)
