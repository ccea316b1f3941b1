#include "core/check/codes/marker_slips.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/syntax/code_span.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

std::string MarkerSlip::spelled() const {
  return code_span(keyword_of(branch)) + (key.empty() ? "" : " " + code_span(key + '?'));
}

std::optional<MarkerSlip> read_marker(std::string_view written) {
  const std::string words = collapse_spaces(written.substr(0, written.find_last_not_of("?: ") + 1));
  constexpr std::array<std::pair<std::string_view, Branch>, 7> spellings{{{"else if", Branch::elseif},
                                                                          {"else-if", Branch::elseif},
                                                                          {"elseif", Branch::elseif},
                                                                          {"elsif", Branch::elseif},
                                                                          {"elif", Branch::elseif},
                                                                          {"else", Branch::else_},
                                                                          {"if", Branch::if_}}};
  for (const auto& [spelling, branch] : spellings) {
    const std::string_view rest = std::string_view(words).substr(std::min(spelling.size(), words.size()));
    if ((rest.empty() || rest[0] == ' ') && fold_case(words.substr(0, spelling.size())) == spelling) {
      const bool asks = branch == Branch::else_ && !rest.empty();
      return MarkerSlip{.branch = asks ? Branch::elseif : branch, .key = std::string(trim(rest))};
    }
  }
  return std::nullopt;
}

namespace {

bool is_filler(NodeRef part) {
  const std::string_view words = trim(part.value());
  return part.is(Kind::text) && (words == ":" || words == "?" || words == "then");
}

bool can_be_in_marker(NodeRef part) {
  return part.is(Kind::text) || part.is(Kind::unknown_code) || part.is(Kind::stray_condition);
}

// The slip that a line of the file starts with. Its parts come without their spacing.
std::optional<MarkerSlip> leading_slip(const std::vector<NodeRef>& parts) {
  constexpr std::size_t most_parts = 3;
  std::optional<MarkerSlip> slip;
  std::string words;
  std::size_t taken = 0;
  for (; taken < std::min(parts.size(), most_parts) && can_be_in_marker(parts[taken]) && (!slip || slip->key.empty());
       ++taken) {
    words.append(" ").append(parts[taken].value());
    std::optional<MarkerSlip> longer = read_marker(words);
    // Only backticks tell a key from a sentence that starts with “If”.
    if (!longer || parts[taken].is(longer->key.empty() ? Kind::stray_condition : Kind::text)) {
      break;
    }
    slip = std::move(longer);
  }
  if (!slip) {
    return std::nullopt;
  }
  slip->is_well_spelled = parts[0].is(Kind::unknown_code) && read_keyword(parts[0].value()) == slip->branch &&
                          (taken == 1 || parts[1].is(Kind::stray_condition));
  taken += taken + 1 == parts.size() && is_filler(parts[taken]) ? 1 : 0;
  slip->is_alone = taken == parts.size();
  slip->range = {parts[0].range().begin, parts[taken - 1].range().end};
  // “If `Name` comes, run” is a sentence too.
  const bool is_speech = parts[0].is(Kind::text) && !slip->is_alone && !parts[taken - 1].is(Kind::stray_condition);
  return is_speech ? std::nullopt : slip;
}

}  // namespace

std::vector<MarkerSlip> marker_slips(NodeRef line) {
  std::vector<MarkerSlip> slips;
  std::vector<NodeRef> parts;
  const auto finish_line = [&] {
    if (std::optional<MarkerSlip> slip = leading_slip(parts)) {
      slips.push_back(std::move(*slip));
    }
    parts.clear();
  };
  for (const NodeRef part : line.children()) {
    if (part.is(Kind::line_break)) {
      finish_line();
    } else if (!is_spacing(part) && !part.has(Flag::line_id)) {
      parts.push_back(part);
    }
  }
  finish_line();
  return slips;
}

const MarkerSlip* slip_around(const std::vector<MarkerSlip>& slips, Range span) {
  const auto found =
      std::ranges::lower_bound(slips, span.end, {}, [](const MarkerSlip& slip) { return slip.range.end; });
  return found != slips.end() && found->range.contains(span) ? &*found : nullptr;
}

bool is_closing_word(std::string_view code) {
  constexpr std::array<std::string_view, 6> words{"endif", "end if", "end-if", "end_if", "/if", "fi"};
  return std::ranges::find(words, fold_case(collapse_spaces(code))) != words.end();
}

}  // namespace dlg
