#include "core/check/codes/spacing_rule.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

class SpacingCheck {
 public:
  explicit SpacingCheck(ChunkReport& report) : report_(report) {}

  void visit(NodeRef parent) {
    for (const NodeRef part : parent.children()) {
      if (!part.is(Kind::text)) {
        visit(part);
      } else if (!parent.has(Flag::control)) {
        read(part);
      }
    }
  }

  void finish_run() {
    if (count_ > 1) {
      report_.add(Rule::doubled_spaces, run_, {std::to_string(count_)});
    }
    count_ = 0;
  }

 private:
  void read(NodeRef text) {
    const std::string_view words = text.value();
    const std::optional<Range> written = text.value_range();
    if (!written) {
      if (words.size() == 1 && (is_blank(words[0]) || is_line_ending(words[0]))) {
        add_space(text.range());
      }
      return;
    }
    // Most spaces stand alone, and most texts have none at an end where it could meet another.
    const bool may_touch =
        is_blank(words.front()) || is_blank(words.back()) || words.find('\t') != std::string_view::npos ||
        std::ranges::adjacent_find(words, [](char a, char b) { return a == b && a == ' '; }) != words.end();
    for (Offset at = 0; may_touch && at < words.size(); ++at) {
      if (is_blank(words[at])) {
        add_space(Range{at, at + 1} + written->begin);
      }
    }
  }

  void add_space(Range space) {
    if (count_ == 0 || space.begin != run_.end) {
      finish_run();
      run_ = space;
    }
    run_.end = space.end;
    ++count_;
  }

  ChunkReport& report_;
  Range run_;
  std::size_t count_ = 0;
};

}  // namespace

void check_spacing(NodeRef line, ChunkReport& report) {
  SpacingCheck check(report);
  check.visit(line);
  check.finish_run();
}

}  // namespace dlg
