#include "core/world/link_graph.hpp"

#include <doctest/doctest.h>

using namespace dlg;

TEST_CASE("a change affects only the scripts whose entrances or destinations differ") {
  using Paths = LinkGraph::Paths;
  const auto digest = [](std::string_view text) { return digest_of(Script(text).snapshot(), Encoding::utf16); };
  const Digest jumping = digest("=> [Go](b#gate)");
  const Digest one = digest("# Gate");
  const Digest two = digest("# Ford\n\n# Gate");
  const Digest other = digest("# Ford");
  LinkGraph links;
  CHECK(links.update("/a", nullptr, &jumping) == Paths{"/b"});
  CHECK(links.update("/c", nullptr, &jumping).empty());
  CHECK(links.update("/b", nullptr, &one) == Paths{"/a", "/c"});
  CHECK(links.update("/b", &one, &two).empty());
  CHECK(links.update("/c", &jumping, nullptr).empty());
  CHECK(links.update("/b", &two, &other) == Paths{"/a"});
  CHECK(links.entrances("/b") == Entrances{"gate"});
  CHECK(links.update("/a", &jumping, &one) == Paths{"/b"});
  CHECK(links.entrances("/b").empty());
}
