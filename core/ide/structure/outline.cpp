#include "core/ide/structure/outline.hpp"

#include <algorithm>

#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

std::vector<Section> outline(const Snapshot& snapshot) {
  struct Open {
    int level = 0;
    std::size_t index = 0;
  };
  std::vector<Section> sections;
  std::vector<Open> open;
  Offset reached = 0;
  const auto close_from = [&](int level) {
    for (; !open.empty() && open.back().level >= level; open.pop_back()) {
      sections[open.back().index].whole.end = reached;
    }
  };
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::heading) && node.has(Flag::scene)) {
        close_from(node.variant<int>());
        if (const std::string title(trim(plain_text(node.children()))); !title.empty()) {
          sections.push_back({title, std::string(node.value()), node.range(), node.range(), open.size()});
          open.push_back({node.variant<int>(), sections.size() - 1});
        }
      }
      // A quote can go on into the next scene.
      reached = node.is(Kind::quote) ? reached : std::max(reached, node.range().end);
    }
  }
  close_from(0);
  return sections;
}

}  // namespace dlg
