#include <algorithm>
#include <cmath>
#include <span>

#include "core/catalog/diagnostic.hpp"
#include "core/foreign/readers.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

using GroupKind = RandomGroup::Kind;

[[noreturn]] void fail(const std::string& fault) { throw RuleMistake({}, fault); }

// Takes the next group off the line, without its parentheses.
std::string_view take_group(std::string_view& rest) {
  const bool is_bracketed = rest.starts_with('(');
  const std::size_t end = is_bracketed ? rest.find(')') : std::min(rest.find_first_of(" \t(", 1), rest.size());
  if (end == std::string_view::npos) {
    fail("the group " + in_quotes(rest) + " has no closing parenthesis");
  }
  const std::string_view group = is_bracketed ? rest.substr(1, end - 1) : rest.substr(0, end);
  rest = trim_start(rest.substr(end + (is_bracketed ? 1 : 0)));
  return group;
}

RandomGroup read_group(std::string_view written) {
  RandomGroup group;
  std::vector<std::string_view> numbers;
  for (std::size_t start = 0; start <= written.size();) {
    const std::size_t end = std::min(written.find('|', start), written.size());
    const std::string_view field = trim(written.substr(start, end - start));
    const std::string word = fold_case(field);
    if (word == "after") {
      group.kind = GroupKind::after;
    } else if (word == "lose") {
      group.kind = group.kind == GroupKind::after ? GroupKind::after : GroupKind::lose;
    } else if (word != "keep" && !word.empty()) {
      numbers.push_back(field);
    }
    start = end + 1;
  }
  if (numbers.size() > 2) {
    fail(in_quotes(numbers[2]) + " in the group " + in_quotes(written) + " is none of keep, lose and after");
  }
  if (group.kind != GroupKind::after || numbers.size() == 2) {
    const std::optional<double> weight = numbers.empty() ? std::nullopt : read_number(numbers.front());
    if (!weight || *weight < 0 || !std::isfinite(*weight)) {
      fail("the weight " + in_quotes(numbers.empty() ? written : numbers.front()) + " is no number of 0 or more");
    }
    group.weight = group.kind == GroupKind::after ? 0 : *weight;
    numbers.erase(numbers.begin());
  }
  if (!numbers.empty()) {
    const std::optional<std::int64_t> count = read_whole(numbers.front());
    if (!count || *count < 0) {
      fail(in_quotes(numbers.front()) + " in the group " + in_quotes(written) + " is no number of lines");
    }
    group.line_count = std::min<std::size_t>(*count, max_text_bytes);
  }
  return group;
}

std::vector<RandomGroup> read_groups(std::string_view rest) {
  std::vector<RandomGroup> groups;
  for (rest = trim(rest); !rest.empty();) {
    groups.push_back(read_group(take_group(rest)));
  }
  if (std::ranges::count(groups, GroupKind::after, &RandomGroup::kind) > 1) {
    fail("it has more than one after group");
  }
  if (std::ranges::none_of(groups, [](const RandomGroup& group) { return group.weight > 0; })) {
    fail("it has no weight above 0");
  }
  return groups;
}

void take_lines(Randomize& draw, std::span<const SourceLine> following) {
  std::size_t wanted = 0;
  for (const RandomGroup& group : draw.groups) {
    wanted += group.line_count;
  }
  if (wanted > following.size()) {
    fail("it has too few lines for its groups, which take " + std::to_string(wanted) + " where " +
         std::to_string(following.size()) + " follow it in its paragraph");
  }
  for (RandomGroup& group : draw.groups) {
    for (; group.lines.size() < group.line_count; following = following.subspan(1)) {
      group.lines.push_back(following.front().range);
      draw.whole.end = following.front().range.end;
    }
  }
}

}  // namespace

bool Randomize::can_run_out() const {
  return std::ranges::none_of(
      groups, [](const RandomGroup& group) { return group.kind == GroupKind::keep && group.weight > 0; });
}

const RandomGroup* Randomize::after() const {
  const auto found = std::ranges::find(groups, GroupKind::after, &RandomGroup::kind);
  return found == groups.end() ? nullptr : &*found;
}

void read_randomize_lines(ForeignParagraph& paragraph) {
  const auto is_randomize = [&](const SourceLine& line) {
    return source_of(paragraph, line.range).starts_with(randomize_mark);
  };
  const auto end = paragraph.lines.end();
  for (auto line = std::find_if(paragraph.lines.begin(), end, is_randomize); line != end;) {
    const auto next = std::find_if(line + 1, end, is_randomize);
    Randomize& draw = paragraph.draws.emplace_back(Randomize{line->range, line->range});
    try {
      draw.groups = read_groups(source_of(paragraph, line->range).substr(randomize_mark.size()));
      take_lines(draw, {line + 1, next});
    } catch (const RuleMistake& mistake) {
      draw.fault = mistake.what();
    }
    line = next;
  }
}

}  // namespace dlg
