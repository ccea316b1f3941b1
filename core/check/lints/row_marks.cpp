// The marks that start a line of the file: one that Markdown does not take, or takes when none was meant.

#include "core/check/codes/marker_slips.hpp"
#include "core/check/lints/slips.hpp"
#include "core/check/lints/words.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view digits = "0123456789";

struct Row {
  std::string_view text;
  NodeRef line;
  // No sentence runs on into it.
  bool is_first = false;
  bool is_in_option = false;

  // The rows of its line from this one on.
  std::string_view onward() const { return line.source().substr(range_of(text, line).begin - line.range().begin); }
};

// “#calm Hello.” is a tag and a sentence, and “#The Quay” is neither.
bool is_title(std::string_view words, bool is_first_row) {
  if (words.empty() || !is_letter(first_character(words).code) || words.find_first_of("#=:`") != npos) {
    return false;
  }
  const std::vector<std::string_view> all = words_of(words);
  const bool is_small = starts_small(words);
  if (all.size() == 1) {
    return is_first_row && !is_small;
  }
  return ends_sentence(without_closers(words)) ? !is_small && starts_small(all[1]) : !is_small || starts_small(all[1]);
}

// “-ish” and “+Strength” are options only among others, and “-5” never is.
bool starts_option(const Row& row, std::string_view words) {
  const char32_t first = words.empty() ? ' ' : first_character(words).code;
  const std::string_view onward = row.onward();
  const std::string_view below = trim_start(onward.substr(next_line(onward, 0)));
  const bool has_company = row.is_in_option || below.starts_with(row.text[0]) ||
                           (onward.size() < row.line.source().size() && row.line.source()[0] == row.text[0]);
  const bool is_plain = !is_lower(first) && (row.text[0] != '+' || ends_sentence(words));
  return (is_letter(first) && (is_plain || has_company)) || first == '`' || words.starts_with(arrow_mark);
}

// Emphasis may close on a later row.
bool opens_emphasis(const Row& row) {
  const std::string_view onward = row.onward();
  const std::size_t next = onward.find('*', 1);
  return row.text[0] == '*' && next != npos && !is_space(static_cast<unsigned char>(onward[next - 1]));
}

// The size of a mark that lacks the space after it, or 0.
Offset unspaced_mark(const Row& row) {
  if (const Offset hashes = skip_bytes(row.text, 0, "#"); hashes > 0) {
    return !row.is_in_option && hashes <= 6 && is_title(row.text.substr(hashes), row.is_first) ? hashes : 0;
  }
  const Offset number = skip_bytes(row.text, 0, digits);
  const std::string_view marks = number == 0 ? "-*+" : number <= 2 ? ".)" : "";
  if (number == row.text.size() || marks.find(row.text[number]) == npos || opens_emphasis(row)) {
    return 0;
  }
  const std::string_view words = row.text.substr(number + 1);
  // As “3.B.1” numbers a section.
  const bool is_dotted = number > 0 && words.substr(0, 2).ends_with('.');
  return !is_dotted && starts_option(row, words) ? number + 1 : 0;
}

void find_missing_space(const Row& row, Slips& slips) {
  const Offset size = unspaced_mark(row);
  if (size == 0) {
    return;
  }
  const Range range = range_of(row.text, row.line);
  const bool is_scene = row.text[0] == '#';
  Slip slip{{Rule::missing_space, range, {std::string(row.text.substr(0, size)), is_scene ? "a scene" : "an option"}}};
  slip.remedies.push_back({"Add the space", {{{range.begin + size, range.begin + size}, " "}}});
  slip.remedies.push_back(keeping_as_text(range.begin + (is_scene ? 0 : size - 1)));
  slips.push_back(std::move(slip));
}

void find_foreign_mark(const Row& row, Slips& slips) {
  const Character first = first_character(row.text);
  const bool is_bullet = std::u32string_view(U"•◦‣⁃▪●・－\uF0B7").find(first.code) != std::u32string_view::npos;
  const std::string_view words = trim_start(row.text.substr(first.size));
  // A row of dots is a pause or an ornament.
  if ((!is_bullet && first.code != U'＃') || words.empty() || first_character(words).code == first.code) {
    return;
  }
  const std::string mark = is_bullet ? "-" : "#";
  const Range range = range_of(row.text.substr(0, first.size), row.line);
  Slip slip{{Rule::foreign_mark,
             range,
             {std::string(row.text.substr(0, first.size)), "the line is read out as it stands",
              "Write " + mark + " and a space to start " + (is_bullet ? "an option." : "a scene.")}}};
  slip.remedies.push_back({"Write " + mark, {{{range.begin, range_of(words, row.line).begin}, mark + " "}}});
  slips.push_back(std::move(slip));
}

void find_block_comment(const Row& row, Slips& slips) {
  if (!row.text.starts_with("/*")) {
    return;
  }
  const Range opener = range_of(row.text.substr(0, 2), row.line);
  Slip slip{{Rule::foreign_mark, opener, {"/*", "the note is read out", "Put it between <!-- and -->."}}};
  if (const std::size_t close = row.onward().find("*/", 2); close != npos) {
    slip.remedies.push_back({"Make it a comment", {{opener, "<!--"}, {opener + close, "-->"}}});
  }
  slips.push_back(std::move(slip));
}

// “If only” is speech, so a key must look like one, or ask.
void find_bare_marker(const Row& row, Slips& slips) {
  const std::optional<MarkerSlip> marker = row.text.find('`') == npos ? read_marker(row.text) : std::nullopt;
  if (!marker || marker->key.empty() != (marker->branch == Branch::else_)) {
    return;
  }
  const bool is_plain = marker->key.empty() ? row.is_first && !row.text.ends_with('?')
                                            : starts_small(row.text) && is_identifier(marker->key) &&
                                                  (row.text.ends_with('?') || row.text.ends_with(':'));
  if (!is_plain) {
    return;
  }
  const Range range = range_of(row.text, row.line);
  const std::string meant = marker->spelled();
  // A marker must be a paragraph by itself.
  const std::string_view text = row.line.owner().chunk->text();
  const Offset at = range_in(text, row.text).begin;
  const std::string_view margin = slice(text, {line_start(text, at), at});
  const std::string_view source = row.line.source();
  const std::string gap =
      std::string(slice(source, {line_end(source, 0), next_line(source, 0)})).append(trim_end(margin));
  Remedy remedy{"Write " + excerpt(meant), {{range, meant + (range.end < row.line.range().end ? gap : "")}}};
  if (range.begin > row.line.range().begin) {
    const Offset above = range_of(trim_end(text.substr(0, line_start(text, at))), row.line).end;
    remedy.edits.push_back({{above, above}, gap});
  }
  slips.push_back({{Rule::missing_backticks, range, {excerpt(row.text), excerpt(meant), "a branch"}}, {remedy}});
}

}  // namespace

void find_row_slips(NodeRef line, std::optional<NodeRef> parent, Slips& slips) {
  const bool is_in_option = parent && parent->is(Kind::option);
  const auto read_row = [&](Offset start, bool is_first) {
    const Row row{rest_of_row(start, line), line, is_first, is_in_option};
    // An option's own bullet has done what another mark could have been meant to.
    if (row.text.empty() || (is_first && is_in_option && first_line(*parent) == line)) {
      return;
    }
    find_missing_space(row, slips);
    find_foreign_mark(row, slips);
    find_block_comment(row, slips);
    if (parent && parent->is(Kind::quote)) {
      find_bare_marker(row, slips);
    }
  };
  if (!line.child(Kind::prefix) || (parent && parent->is(Kind::quote))) {
    read_row(line.range().begin, true);
  }
  bool follows_stop = false;
  for (const NodeRef part : line.children()) {
    if (part.is(Kind::line_break)) {
      read_row(part.range().end, follows_stop && parent && parent->is(Kind::quote));
    }
    follows_stop = !part.is(Kind::text) || ends_sentence(without_closers(part.value()));
  }
}

void find_accidental_scene(NodeRef heading, Slips& slips) {
  const std::string_view source = heading.source();
  const Offset last_row = line_start(source, length(source));
  if (last_row == 0 || heading.children().empty()) {
    return;
  }
  const std::string_view words = trim_end(source.substr(0, line_end(source, 0)));
  const std::string_view bare = without_closers(words);
  const std::string_view underline = trim_end(source.substr(source.find_first_of("-=", last_row)));
  const bool is_speech = (underline == "---" && leading_prefix(words)) || heading.child(Kind::line_break) ||
                         words.find(arrow_mark) != npos ||
                         (ends_sentence(bare) && (bare.ends_with('.') || leading_prefix(words)));
  if (!is_speech) {
    return;
  }
  const Range range = range_of(underline, heading);
  const std::string_view text = heading.owner().chunk->text();
  const Offset below = next_line(text, range.begin - heading.owner().offset);
  // What follows must stay a paragraph of its own.
  const bool is_spaced = below < text.size() && is_empty_line(slice(text, {below, line_end(text, below)}));
  const Range above = range_of(trim_end(source.substr(0, last_row)), heading);
  Slip slip{{Rule::accidental_scene, range, {excerpt(words)}}};
  slip.remedies.push_back({"Remove the line", {{{is_spaced ? above.end : range.begin, range.end}, ""}}});
  slip.remedies.push_back({"Write ***, a rule that the game leaves out", {{range, "***"}}});
  slips.push_back(std::move(slip));
}

// Nobody starts to number a menu that high.
void find_accidental_menu(NodeRef list, Slips& slips) {
  const NodeRef option = *list.children().begin();
  const std::string_view number = option.source().substr(0, skip_bytes(option.source(), 0, digits));
  if (list.has(Flag::continued) || number.size() < 2 || number[0] == '0' || option.child(Kind::weight) ||
      option.child(Kind::guard)) {
    return;
  }
  const std::string_view mark = option.source().substr(0, number.size() + 1);
  slips.push_back({{Rule::accidental_menu, range_of(mark, option), {std::string(mark)}},
                   {keeping_as_text(range_of(number, option).end)}});
}

}  // namespace dlg
