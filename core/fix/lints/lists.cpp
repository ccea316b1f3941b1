#include <algorithm>
#include <cmath>

#include "core/check/lints/list_lints.hpp"
#include "core/fix/lints/lints.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/fix/writing/weights.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Two decimals, or more for a weight that they would lose.
std::string rounded(double weight) { return format_number(weight, weight < 0.1 ? 8 : 2); }

bool is_positive(std::optional<double> number) { return number && *number > 1e-6 && std::isfinite(*number); }

std::vector<NodeRef> options_at(const FixSite& site) {
  const std::optional<NodeRef> list = site.find(Kind::list);
  return list ? options_of(site.snapshot, *list) : std::vector<NodeRef>();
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

void fix_weight_without_backticks(FixSite& site) {
  site.offer("Add the backticks, to draw at random", mended_weights(site.snapshot, options_at(site)));
}

void fix_weight_not_a_number(FixSite& site) {
  const std::optional<NodeRef> weight = site.find(Kind::weight);
  if (!weight) {
    return;
  }
  const std::vector<std::string> readings = readings_of(weight->value());
  // A letter or a sign may stand for more than one thing; a decimal comma and another script's digits cannot.
  const bool is_certain = readings.size() == 1 && std::ranges::all_of(characters_of(weight->value()), [](char32_t c) {
                            return is_digit(c) || c == ',' || c == '.';
                          });
  for (const std::string& number : readings) {
    if (is_positive(read_number(number))) {
      site.add(Fix{.title = "Write " + excerpt(weight_span(number)),
                   .edits = {{site.range, weight_span(number)}},
                   .is_certain = is_certain});
    }
  }
}

void fix_option_never_drawn(FixSite& site) {
  const Choice choice(options_at(site));
  double total = 0;
  double numbers = 0;
  double autos = 0;
  for (const OptionHead& head : choice.options) {
    total += head.stake().weight.value_or(0);
    numbers += head.stake().weight.value_or(0) > 0 ? 1 : 0;
    autos += head.kind() == WeightKind::automatic ? 1 : 0;
  }
  if (is_positive(total)) {
    // The autos get an average share, and the others keep their odds against each other.
    const double kept = 100 * numbers / (numbers + autos);
    Fix scaling{.title = "Scale the other weights down, to leave " + rounded(100 - kept) + "%"};
    const int decimals = choice.options.size() > 50 ? 8 : 2;
    for (const OptionHead& head : choice.options) {
      if (const double scaled = head.stake().weight.value_or(0) / total * kept; scaled > 0) {
        const std::string number = scaled < 0.1 ? rounded(scaled) : format_number(scaled, decimals);
        scaling.edits.push_back({head.weight->range(), weight_span(number)});
      }
    }
    site.add(std::move(scaling));
  }
  site.add(Fix{.title = "Write `0%`, to keep it out of the draw", .edits = {{site.range, weight_span("0")}}});
}

void fix_merged_lists(FixSite& site) {
  const std::optional<NodeRef> option = site.find(Kind::option);
  if (!option) {
    return;
  }
  const std::string gap = paragraph_break(margin_before(*option), line_ending(site.snapshot, site.range.begin));
  site.add(Fix{.title = "Part the lists with a comment",
               .edits = {insertion(site.range.begin, "<!-- another draw -->" + gap)}});
}

void fix_steps_as_menu(FixSite& site) {
  const Snapshot& snapshot = site.snapshot;
  std::vector<NodeRef> parents = site.path;
  std::erase_if(parents,
                [&](NodeRef node) { return !node.is(Kind::option) || node.range().begin == site.range.begin; });
  if (parents.empty()) {
    return;
  }
  const std::string margin = margin_inside(parents.back());
  const std::string blank = blank_margin(margin) + std::string(line_ending(snapshot, site.range.begin));
  Fix fix{.title = "Write the steps as paragraphs, to play them in order"};
  for (const NodeRef option : options_at(site)) {
    const Offset start = line_around(snapshot, option.range().begin).begin;
    const std::optional<Range> above = line_above(snapshot, start);
    const bool follows_blank = above && is_margin(snapshot, *above);
    fix.edits.push_back({{start, (*option.children().begin()).range().begin}, (follows_blank ? "" : blank) + margin});
  }
  site.add(std::move(fix));
}

void fix_split_menu(FixSite& site) {
  const NodeRef option = site.find(Kind::option, site.diagnostic.related.value().range.begin).value();
  const Range lines{line_around(site.snapshot, site.range.begin).begin, site.range.end};
  site.add(Fix{"Indent it under “" + site.diagnostic.details.at(0) + "”",
               {{lines, with_margin(site.snapshot.text(lines), margin_at(site.snapshot, site.range.begin),
                                    margin_inside(option))}}});
}

}  // namespace dlg
