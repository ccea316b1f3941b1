#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/check/codes/marker_slips.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// The call that a code span was plainly meant to be, such as `Play("x")` for `Play( “x” )`.
std::optional<std::string> mended_call(std::string_view code);

// A line or a heading, and the quote or option that it lies directly in.
struct SpanPlace {
  NodeRef line;
  std::optional<NodeRef> parent;

  bool is_in(Kind kind) const { return parent && parent->is(kind); }
};

struct MarkedCode {
  // With a mark that was typed after the backticks.
  Range range;
  std::string code;
};

// The weight or condition that a span such as `50`%, `50` or `Rich`? is but for its mark, where one can stand.
std::optional<MarkedCode> with_its_mark(NodeRef span, const SpanPlace& place);

// Whether a stray condition comes straight after the one that guards its line.
bool is_second_condition(NodeRef span, NodeRef line);

// How to mend the code spans of one line, by what they seem meant to be.
class SpanAdvice {
 public:
  explicit SpanAdvice(const SpanPlace& place) : place_(place) {}

  std::string for_code(NodeRef span);
  std::string for_condition(NodeRef span);

 private:
  std::optional<std::string> for_marker(NodeRef span);

  SpanPlace place_;
  // Read when first needed, since most lines need no advice.
  std::optional<std::vector<MarkerSlip>> slips_;
};

}  // namespace dlg
