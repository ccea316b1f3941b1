"""`check --fix`."""

import json
import resource

from session import BROKEN_JUMP, Session, codes, posix_only

SLIPS = "Mira: Oh no :[ Run!\n\nTobin: Again :[ and again :[ Go!\n"
MENDED = "Mira: Oh no :\\[ Run!\n\nTobin: Again :\\[ and again :\\[ Go!\n"


class CheckFix(Session):
    def test_it_keeps_the_mark_and_the_line_endings(self):
        for mark, ending in ("", "\n"), ("\ufeff", "\r\n"), ("", "\r"):
            self.save("a.dialogue.md", mark + SLIPS.replace("\n", ending))
            result = self.run_command("check", "--fix", "--strict", ".")
            self.assertEqual((result.returncode, result.stdout), (0, ""))
            self.assertEqual((self.root / "a.dialogue.md").read_bytes().decode(), mark + MENDED.replace("\n", ending))

    def test_it_reports_what_remains_and_guesses_nothing(self):
        unclear = f"\n{BROKEN_JUMP}\n\n# Nopes\n\n=> [Go](b.dialogue.md)\n"
        self.save("a.dialogue.md", SLIPS + unclear)
        result = self.run_command("check", "--fix", "--format", "json", "a.dialogue.md")
        self.assertEqual(codes(json.loads(result.stdout)), ["DLG2009", "DLG2016", "missing-script"])
        self.assertEqual(result.returncode, 1)
        self.assertIn("a.dialogue.md", result.stderr)
        self.assertEqual([path.read_text() for path in self.root.iterdir()], [MENDED + unclear])

    @posix_only
    def test_it_keeps_permissions_and_links(self):
        self.save("real/a.dialogue.md", SLIPS)
        real, link = self.root / "real/a.dialogue.md", self.root / "link.dialogue.md"
        real.chmod(0o640)
        link.symlink_to(real)
        self.run_command("check", "--fix", link.name)
        self.assertEqual((link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777), (True, MENDED, 0o640))

    def test_a_file_with_nothing_to_fix_is_not_written(self):
        for content in MENDED.encode(), SLIPS.encode() + b"\xeb":
            self.save("a.dialogue.md", content)
            path = self.root / "a.dialogue.md"
            before = path.stat().st_ino, content
            self.run_command("check", "--fix", ".")
            self.assertEqual((path.stat().st_ino, path.read_bytes()), before)

    @posix_only
    def test_a_failed_write_leaves_the_file_as_it_was(self):
        self.save("a.dialogue.md", SLIPS)
        result = self.run_command("check", "--fix", "--format", "json", ".",
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)))
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot fix a.dialogue.md", result.stderr)
        self.assertIn("open-bracket", codes(json.loads(result.stdout)))
        self.assertEqual([path.read_text() for path in self.root.iterdir()], [SLIPS])

    def test_standard_input_is_refused(self):
        result = self.run_command("check", "--fix", "-", stdin=SLIPS.encode())
        self.assertEqual((result.returncode, result.stdout), (2, ""))
