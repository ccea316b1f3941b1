#include <algorithm>
#include <cmath>

#include "core/check/lints/list_lints.hpp"
#include "core/check/lints/words.hpp"
#include "core/fix/editing.hpp"
#include "core/fix/lints/fixers.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::string weight_span(std::string_view number) { return "`" + std::string(number) + "%`"; }

// Two decimals, or more for a weight that they would lose.
std::string rounded(double weight) { return format_number(weight, weight < 0.1 ? 8 : 2); }

bool is_positive(std::optional<double> number) { return number && *number > 1e-6 && std::isfinite(*number); }

std::vector<NodeRef> options_around(const Snapshot& snapshot, Offset offset) {
  const std::optional<NodeRef> list = node_around(snapshot, offset, Kind::list);
  return list ? options_of(snapshot, *list) : std::vector<NodeRef>();
}

// With ASCII for the digits and signs of other scripts, and for the letters that pass for digits.
std::string with_plain_digits(std::string_view written) {
  std::string plain;
  for (const char32_t c : characters_of(written)) {
    if (is_digit(c)) {
      // Each script's digits lie in a row that starts with its zero.
      char32_t zero = c;
      while (is_digit(zero - 1)) {
        --zero;
      }
      plain += static_cast<char>('0' + (c - zero) % 10);
    } else if (std::u32string_view(U"OoОо").find(c) != std::u32string_view::npos) {
      plain += '0';
    } else if (c == 'l' || c == 'I') {
      plain += '1';
    } else if (c == U'．' || c == U'٫') {
      plain += '.';
    } else if (c != '%' && c != '~' && !is_space(c)) {
      append_character(plain, c == U'，' ? ',' : c);
    }
  }
  return plain;
}

// The numbers that a weight may have been meant as, the likeliest first.
std::vector<std::string> readings_of(std::string_view written) {
  const std::string plain = with_plain_digits(written);
  const std::size_t sign = plain.find_first_of(",/eE");
  if (sign == std::string::npos) {
    return {plain};
  }
  const std::string left = plain.substr(0, sign);
  const std::string right = plain.substr(sign + 1);
  if (plain[sign] == ',') {
    const bool may_be_thousands = right.size() == 3 && !left.empty() && left != "0";
    return may_be_thousands ? std::vector{left + right, left + "." + right} : std::vector{left + "." + right};
  }
  const std::optional<double> a = read_number(left);
  const std::optional<double> b = read_number(right);
  if (!is_positive(a) || !b) {
    return {};
  }
  if (plain[sign] != '/') {
    return {format_number(*a * std::pow(10, *b), 8)};
  }
  return *a <= *b ? std::vector{rounded(100 * *a / *b), rounded(*a / *b)} : std::vector{rounded(*a / *b)};
}

}  // namespace

std::vector<Fix> fix_weight_without_backticks(const FixContext& context, Range range) {
  Fix fix{.title = "Add the backticks, to draw at random"};
  bool can_draw = false;
  for (const NodeRef option : options_around(context.snapshot, range.begin)) {
    const std::optional<Range> written = bare_percent_of(option);
    if (!written) {
      return {};
    }
    std::string number(trim_end(context.snapshot.text({written->begin, written->end - 1})));
    std::ranges::replace(number, ',', '.');
    const std::optional<double> weight = number.empty() ? 1 : read_number(number);
    if (!weight || !std::isfinite(*weight)) {
      return {};
    }
    can_draw = can_draw || is_positive(weight);
    const std::optional<NodeRef> guard = option.child(Kind::guard);
    fix.edits.push_back({*written, (guard && guard->range().end == written->begin ? " " : "") + weight_span(number)});
  }
  return can_draw ? std::vector{fix} : std::vector<Fix>();
}

std::vector<Fix> fix_weight_not_a_number(const FixContext& context, Range range) {
  const std::optional<NodeRef> weight = node_around(context.snapshot, range.begin, Kind::weight);
  if (!weight) {
    return {};
  }
  const std::vector<std::string> readings = readings_of(weight->value());
  // A letter or a sign may stand for more than one thing; a decimal comma and another script's digits cannot.
  const bool is_certain = readings.size() == 1 && std::ranges::all_of(characters_of(weight->value()), [](char32_t c) {
                            return is_digit(c) || c == ',' || c == '.';
                          });
  std::vector<Fix> fixes;
  for (const std::string& number : readings) {
    if (is_positive(read_number(number))) {
      fixes.push_back({.title = "Write " + excerpt(weight_span(number)),
                       .edits = {{range, weight_span(number)}},
                       .is_certain = is_certain});
    }
  }
  return fixes;
}

std::vector<Fix> fix_option_never_drawn(const FixContext& context, Range range) {
  const Choice choice(options_around(context.snapshot, range.begin));
  double total = 0;
  double numbers = 0;
  double autos = 0;
  for (const OptionHead& head : choice.options) {
    total += head.stake().weight.value_or(0);
    numbers += head.stake().weight.value_or(0) > 0 ? 1 : 0;
    autos += head.kind() == WeightKind::automatic ? 1 : 0;
  }
  std::vector<Fix> fixes;
  if (is_positive(total)) {
    // The autos get an average share, and the others keep their odds against each other.
    const double kept = 100 * numbers / (numbers + autos);
    fixes.push_back({.title = "Scale the other weights down, to leave " + rounded(100 - kept) + "%"});
    const int decimals = choice.options.size() > 50 ? 8 : 2;
    for (const OptionHead& head : choice.options) {
      if (const double scaled = head.stake().weight.value_or(0) / total * kept; scaled > 0) {
        const std::string number = scaled < 0.1 ? rounded(scaled) : format_number(scaled, decimals);
        fixes.back().edits.push_back({head.weight->range(), weight_span(number)});
      }
    }
  }
  fixes.push_back({.title = "Write `0%`, to keep it out of the draw", .edits = {{range, weight_span("0")}}});
  return fixes;
}

std::vector<Fix> fix_merged_lists(const FixContext& context, Range range) {
  const std::optional<NodeRef> option = node_around(context.snapshot, range.begin, Kind::option);
  if (!option) {
    return {};
  }
  const std::string gap = paragraph_break(margin_before(*option), line_ending(context.snapshot, range.begin));
  return {{.title = "Part the lists with a comment",
           .edits = {{{range.begin, range.begin}, "<!-- another draw -->" + gap}}}};
}

std::vector<Fix> fix_steps_as_menu(const FixContext& context, Range range) {
  const Snapshot& snapshot = context.snapshot;
  std::vector<NodeRef> parents = snapshot.path_at(range.begin);
  std::erase_if(parents, [&](NodeRef node) { return !node.is(Kind::option) || node.range().begin == range.begin; });
  if (parents.empty()) {
    return {};
  }
  const std::string margin = margin_inside(parents.back());
  const std::string blank = blank_margin(margin) + std::string(line_ending(snapshot, range.begin));
  Fix fix{.title = "Write the steps as paragraphs, to play them in order"};
  for (const NodeRef option : options_around(snapshot, range.begin)) {
    const Offset start = line_around(snapshot, option.range().begin).begin;
    const Offset ending = snapshot.text({start - 2, start}) == "\r\n" ? 2 : 1;
    const bool follows_blank = is_empty_line(snapshot.text(line_around(snapshot, start - ending)));
    fix.edits.push_back({{start, (*option.children().begin()).range().begin}, (follows_blank ? "" : blank) + margin});
  }
  return {fix};
}

}  // namespace dlg
