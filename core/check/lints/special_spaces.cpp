#include "core/check/lints/special_spaces.hpp"

#include <algorithm>
#include <optional>

#include "core/markdown/list_marker.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view no_break_space = "\u00A0";
constexpr std::string_view narrow_no_break_space = "\u202F";
constexpr std::size_t deepest_heading = 6;

// A run of spaces of any kind.
struct Gap {
  Range range;
  // From the first special one to the last.
  std::optional<Range> special;
  bool is_visible = false;
};

Gap gap_at(std::string_view text, Offset at) {
  Gap gap{{at, at}};
  while (gap.range.end < text.size()) {
    const Character next = first_character(text.substr(gap.range.end));
    if (is_special_space(next.code)) {
      gap.special = Range{gap.special ? gap.special->begin : gap.range.end, gap.range.end + next.size};
    } else if (!is_blank(text[gap.range.end])) {
      break;
    }
    gap.is_visible = gap.is_visible || is_space(next.code);
    gap.range.end += next.size;
  }
  return gap;
}

struct Mark {
  Offset size = 0;
  const char* if_spoilt = "";
};

std::optional<Mark> spaced_mark(std::string_view text) {
  if (const Offset hashes = skip_bytes(text, 0, "#"); hashes > 0 && hashes <= deepest_heading) {
    return Mark{hashes, "this does not start a scene"};
  }
  const Offset size = markdown::list_marker_size(text);
  return size > 0 ? std::optional(Mark{size, "this does not start an option"}) : std::nullopt;
}

bool starts_with_keyword(std::string_view text) {
  return text.starts_with('`') && read_keyword(text.substr(1, text.find('`', 1) - 1));
}

// A date such as “3. Mai” is written with a no-break space on purpose.
bool is_ordinal(std::string_view mark, std::string_view gap) {
  return is_ascii_digit(mark[0]) && (gap == no_break_space || gap == narrow_no_break_space);
}

struct SpoiltMark {
  std::optional<Range> range;
  const char* effect = "";

  void add(const Gap& gap, const char* effect_of_gap) {
    if (gap.special) {
      range = Range{range.value_or(*gap.special).begin, gap.special->end};
      effect = effect_of_gap;
    }
  }
};

// Reads the marks at the start of a row as they look, up to its words.
SpoiltMark slip_in_row(std::string_view text, Offset row, Offset line_end) {
  SpoiltMark slip;
  bool is_in_quote = false;
  bool has_option = false;
  for (Gap before = gap_at(text, row); before.range.end < line_end;) {
    const std::string_view rest = text.substr(before.range.end);
    if (rest.starts_with('>')) {
      slip.add(before, "this does not start a quote");
      is_in_quote = true;
      before = gap_at(text, before.range.end + 1);
      continue;
    }
    const std::optional<Mark> mark = spaced_mark(rest);
    const Gap after = mark ? gap_at(text, before.range.end + mark->size) : Gap();
    if (!mark || !after.is_visible || is_ordinal(rest, slice(text, after.range))) {
      if (is_line_ending(rest[0]) && !has_option) {
        slip.add(before, "this line is not blank, and joins those around it into one");
      } else if (is_in_quote && starts_with_keyword(rest)) {
        slip.add(before, "this does not start a branch");
      }
      break;
    }
    slip.add(before, mark->if_spoilt);
    if (!is_blank(text[after.range.begin])) {
      slip.add(after, mark->if_spoilt);
    }
    if (rest.starts_with('#')) {
      break;
    }
    has_option = true;
    before = after;
  }
  return slip;
}

const char* name_of(char32_t code) {
  if (!is_space(code)) {
    return "an invisible character";
  }
  return code == U'\u00A0' || code == U'\u202F' ? "a no-break space"
         : code == U'\u3000'                    ? "a full-width space"
                                                : "a special space";
}

Offset row_start(std::string_view text, Offset at) {
  // The file's own byte order mark comes before the first row, and before every node.
  const Offset first = text.starts_with(byte_order_mark) && at >= byte_order_mark.size() ? length(byte_order_mark) : 0;
  return std::max(first, line_start(text, at));
}

}  // namespace

void lint_special_spaces(NodeRef line, ChunkReport& report) {
  const std::string_view text = line.owner().chunk->text();
  const auto lint_row_at = [&](Offset at) {
    const SpoiltMark slip = slip_in_row(text, row_start(text, at), line.node().range.end);
    if (slip.range) {
      report.add(Rule::special_space, *slip.range + line.owner().offset,
                 {name_of(first_character(text.substr(slip.range->begin)).code), slip.effect});
    }
  };
  lint_row_at(line.node().range.begin);
  for (const NodeRef part : line.descendants()) {
    if (part.is(Kind::line_break)) {
      lint_row_at(part.node().range.end);
    }
  }
}

std::string with_ordinary_spaces(std::string_view written, bool starts_row) {
  std::string ordinary;
  while (!written.empty()) {
    const Character next = first_character(written);
    const std::string_view character = written.substr(0, next.size);
    written.remove_prefix(next.size);
    if (!is_special_space(next.code)) {
      ordinary += character;
      starts_row = starts_row && (is_blank(character[0]) || character == ">");
    } else if (is_space(next.code)) {
      // An indent keeps its width, so that an option stays under the one it seemed to be under.
      ordinary.append(starts_row ? display_width(character) : 1, ' ');
    }
  }
  return ordinary;
}

}  // namespace dlg
