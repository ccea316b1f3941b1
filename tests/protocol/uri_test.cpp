#include "protocol/uri.hpp"

#include <doctest/doctest.h>

using lsp::Uri;

TEST_CASE("spellings of one file are equal") {
  CHECK(Uri("file:///c%3A/My%20Game/a.dialogue.md") == Uri("FILE:///C:/My Game/a.dialogue.md"));
  CHECK(Uri("file:/a/b") == Uri("file://localhost/a//./c/../b"));
  CHECK(Uri("file:///%e6%b8%af") == Uri::of_posix_path("/港"));
  CHECK(Uri("file:///a") != Uri("file:///A"));
  CHECK(Uri("git:/a?1") != Uri("git:/a?2"));
}

TEST_CASE("a Windows path has a drive or a server") {
  CHECK(Uri::of_windows_path(R"(C:\My Game\..\港\a)") == Uri("file:///c%3A/港/a"));
  CHECK(Uri::of_windows_path(R"(\\?\C:\a)").windows_path() == "C:/a");
  CHECK(Uri::of_windows_path(R"(C:\)").windows_path() == "C:/");
  CHECK(Uri::of_windows_path(R"(\\Studio\games\a)") == Uri("file://studio/games/a"));
  CHECK(Uri::of_windows_path(R"(\\?\UNC\studio\games\a)").windows_path() == "//studio/games/a");
  for (const char* elsewhere : {"file:///a", "git:/c:/a", "file:///c:/a%5Cb", "file:///c:/a./b", "file:///c:/a%20",
                                "file:///c:/a:b", "file:///c:/a%00"}) {
    CHECK_FALSE(Uri(elsewhere).windows_path());
  }
}

TEST_CASE("a path is decoded once") {
  CHECK(Uri("file:///a%2520+%23%zz%2").posix_path() == "/a%20+#%zz%2");
  const Uri odd = Uri::of_posix_path("/a b/#?%/é\xFF");
  CHECK(odd.text() == "file:///a%20b/%23%3F%25/%C3%A9%FF");
  CHECK(Uri(odd.text()) == odd);
}

TEST_CASE("only a local file has a path") {
  for (const char* spelling : {"", "untitled:Untitled-1", "git:/a", "file://host/share/a", "file:///a%00b"}) {
    CHECK(!Uri(spelling).posix_path());
  }
}

TEST_CASE("folders lead up to the root, in any scheme") {
  const Uri script("vfs://host/game/a%20b.md?v=1");
  CHECK(script.name() == "a b.md");
  CHECK(script.parent()->child("x.toml").text() == "vfs://host/game/x.toml");
  CHECK(script.parent()->parent()->child("x.toml").text() == "vfs://host/x.toml");
  CHECK(!script.parent()->parent()->parent());
  CHECK(!Uri("untitled:Untitled-1").parent());
  CHECK(!Uri("").parent());
}

TEST_CASE("an escaped colon or slash does not become part of a scheme") {
  for (const std::string_view spelling : {"a%3A/b", "a:%2Fb"}) {
    CHECK(lsp::Uri(lsp::Uri(spelling).text()) == lsp::Uri(spelling));
  }
}
