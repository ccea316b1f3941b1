#include "core/fix/foreign/rewriter.hpp"

#include <algorithm>
#include <cmath>

#include "core/fix/editing.hpp"
#include "core/foreign/readers.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

using GroupKind = RandomGroup::Kind;
constexpr int weight_decimals = 12;

void add_block(std::vector<std::string>& lines, std::string first_line) {
  if (!lines.empty()) {
    lines.emplace_back();
  }
  lines.push_back(std::move(first_line));
}

// Words from the middle of a paragraph must not start a list, a quote or a heading of their own.
std::string as_paragraph_start(std::string words) {
  const std::size_t mark = std::min(words.find_first_not_of("0123456789"), words.size() - 1);
  const bool ends_marker = mark + 1 == words.size() || is_blank(words[mark + 1]);
  const std::string_view markers = mark > 0 ? ".)" : "-+*#";
  const bool starts_block = (ends_marker && markers.find(words[mark]) != std::string_view::npos) ||
                            words.starts_with('>') || words.starts_with("~~~");
  return starts_block ? words.insert(mark, "\\") : words;
}

// A label is plain words, in which even a colon names no speaker.
std::string as_label(const std::string& label) {
  std::string words = as_paragraph_start(as_plain_text(label));
  const std::optional<PrefixSyntax> prefix = leading_prefix(words);
  return prefix ? words.insert(prefix->written.rfind(':'), "\\") : words;
}

// "BuyRope" for "Buy rope!"
std::string name_for(std::string_view label) {
  constexpr std::size_t enough_bytes = 24;
  std::string name;
  while (!label.empty() && name.size() < enough_bytes) {
    std::string word(leading_identifier(label));
    label.remove_prefix(std::max<std::size_t>(word.size(), first_character(label).size));
    if (!word.empty() && is_ascii_letter(word[0])) {
      word[0] = static_cast<char>(word[0] & ~0x20);
    }
    name += word;
  }
  return is_identifier(name) && is_rule_word(name) ? name : "Action";
}

// The shortest factor that brings the total within the compiler's margin of 100. Each weight is multiplied by the
// same one, so the odds are exactly the draft's.
double scale_for(double total) {
  for (double precision = std::pow(10, std::floor(std::log10(total)) - 2);; precision *= 10) {
    const double scale = std::round(100 / total * precision) / precision;
    if (!(std::abs(scale * total - 100) >= 0.4)) {
      return scale;
    }
  }
}

std::string draw_name(const Randomize& draw, const NewEntries& entries) {
  for (std::size_t number = 1;; ++number) {
    const std::string name = "Draw" + std::to_string(number);
    bool is_free = entries.is_free(name + "Refill") && entries.is_free(name + "Empty");
    for (std::size_t group = 1; is_free && group <= draw.groups.size(); ++group) {
      is_free = entries.is_free(name + "Has" + std::to_string(group)) &&
                entries.is_free(name + "Lose" + std::to_string(group));
    }
    if (is_free) {
      return name;
    }
  }
}

bool can_hold_heading(const Snapshot& snapshot, Offset offset) {
  return std::ranges::none_of(snapshot.path_at(offset), [](NodeRef node) {
    return node.is(Kind::option) ||
           (node.is(Kind::quote) && (node.variant<QuoteState>() >= QuoteState::if_block || node.child(Kind::marker)));
  });
}

}  // namespace

bool is_gap(const Snapshot& snapshot, Range range) {
  constexpr Offset longest_gap = 1000;
  return range.begin <= range.end && range.size() < longest_gap &&
         snapshot.text(range).find_first_not_of(" \t\r\n>\\") == std::string::npos;
}

TextEdit Rewriter::rewrite(std::span<const ForeignParagraph> passage) {
  const Snapshot& snapshot = context_.snapshot;
  const Range range{passage.front().range.begin, passage.back().range.end};
  source_lines_.clear();
  draws_.clear();
  tags_.clear();
  for (const ForeignParagraph& paragraph : passage) {
    const auto collect = [](const auto& items, auto& pointers) {
      std::ranges::transform(items, std::back_inserter(pointers), [](const auto& item) { return &item; });
    };
    collect(paragraph.lines, source_lines_);
    collect(paragraph.draws, draws_);
    collect(paragraph.tags, tags_);
  }
  std::erase_if(draws_, [](const Randomize* draw) { return draw->fault.has_value(); });
  std::erase_if(tags_, [](const ActionTag* tag) { return tag->fault.has_value(); });
  note_neighbouring_lists(range);

  Lines lines;
  write_range(range, can_hold_heading(snapshot, range.begin), lines);
  last_end_ = range.end;
  // After an option's weight or a marker, a list needs a line of its own.
  const bool follows_code =
      snapshot.text({line_around(snapshot, range.begin).begin, range.begin}).find('`') != std::string::npos;
  if (follows_code && !lines.empty()) {
    lines.insert(lines.begin(), {"", ""});
  }
  const std::string margin = margin_at(snapshot, range.begin);
  TextEdit edit{range};
  for (const std::string& line : lines) {
    if (&line != &lines.front()) {
      edit.text.append(line_ending(snapshot, range.begin)).append(line.empty() ? blank_margin(margin) : margin);
    }
    edit.text += line;
  }
  return edit;
}

void Rewriter::note_neighbouring_lists(Range range) {
  const ChunkTree& chunks = context_.snapshot.chunks;
  bullets_before_ = is_gap(context_.snapshot, {last_end_, range.begin}) ? std::string(1, last_bullet_) : "";
  bullets_after_.clear();
  last_bullet_ = 0;
  const std::size_t last = chunks.at_offset(range.end).index() + 1;
  for (auto cursor = chunks.at(std::max<std::size_t>(chunks.at_offset(range.begin).index(), 1) - 1);
       !cursor.at_end() && cursor.index() <= last; ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      // Of the options that end together, the outermost is the passage's neighbour.
      if (node.is(Kind::option) && bullets_before_.empty() &&
          is_gap(context_.snapshot, {node.range().end, range.begin})) {
        bullets_before_ = node.source().substr(0, 1);
      } else if (node.is(Kind::option) && is_gap(context_.snapshot, {range.end, node.range().begin})) {
        bullets_after_ = node.source().substr(0, 1);
      }
    }
  }
}

void Rewriter::write_range(Range range, bool can_head, Lines& lines) {
  const auto first_in = [&](const auto& items) {
    auto found = std::ranges::lower_bound(items, range.begin, {}, [](const auto* item) { return item->whole.begin; });
    return std::find_if(found, items.end(), [&](const auto* item) {
      return item->whole.end <= range.end || item->whole.begin >= range.end;
    });
  };
  while (true) {
    const auto draw = first_in(draws_);
    const auto tag = first_in(tags_);
    const Offset draw_start = draw != draws_.end() ? (*draw)->whole.begin : range.end;
    const Offset next = std::min({draw_start, tag != tags_.end() ? (*tag)->whole.begin : range.end, range.end});
    write_words({range.begin, next}, lines);
    if (next == range.end) {
      return;
    }
    if (next == draw_start) {
      write_draw(**draw, lines);
      range.begin = (*draw)->whole.end;
      continue;
    }
    std::vector<const ActionTag*> menu;
    for (auto member = tag; member != tags_.end() && range.contains((*member)->whole) &&
                            (menu.empty() || is_gap(context_.snapshot, {range.begin, (*member)->whole.begin}));
         member = first_in(tags_)) {
      menu.push_back(*member);
      range.begin = (*member)->whole.end;
    }
    write_menu(menu, can_head, lines);
  }
}

// Each line of dialogue in the range becomes a paragraph. One that a tag has cut keeps its speaker.
void Rewriter::write_words(Range range, Lines& lines) const {
  std::optional<NodeRef> current;
  for (auto source = std::ranges::upper_bound(source_lines_, range.begin, {},
                                              [](const SourceLine* line) { return line->range.end; });
       source != source_lines_.end() && (*source)->range.begin < range.end; ++source) {
    const auto& [whole, line] = **source;
    const Range part{std::max(range.begin, whole.begin), std::min(range.end, whole.end)};
    const std::string words(trim(context_.snapshot.text(part)));
    if (words.empty()) {
      continue;
    }
    if (current == line) {
      lines.push_back(as_paragraph_start(words));
      continue;
    }
    const std::optional<NodeRef> prefix = line.child(Kind::prefix);
    const bool is_cut = prefix && part.begin > whole.begin;
    add_block(lines, is_cut ? std::string(trim(prefix->source())) + " " + words : as_paragraph_start(words));
    current = line;
  }
}

void Rewriter::write_draw(const Randomize& draw, Lines& lines) {
  const auto is_lost = [](const RandomGroup& group) { return group.kind == GroupKind::lose && group.weight > 0; };
  const bool has_after = draw.after() != nullptr;
  const auto live = std::ranges::count_if(draw.groups, [](const RandomGroup& group) { return group.weight > 0; });
  // A lone group that refills at once is never really lost.
  const bool loses = std::ranges::any_of(draw.groups, is_lost) && (live > 1 || has_after);
  const std::string name = loses ? draw_name(draw, entries_) : "";
  double total = 0;
  for (const RandomGroup& group : draw.groups) {
    total += group.weight;
  }
  const bool is_even = !loses && std::ranges::all_of(draw.groups, [&](const RandomGroup& group) {
    return group.weight == draw.groups[0].weight;
  });

  std::vector<Lines> options;
  std::string all_lost;
  std::string refill;
  list_depth_ += draw.groups.size() > 1 ? 1 : 0;
  for (const RandomGroup& group : draw.groups) {
    Lines& option = options.emplace_back();
    std::string head = "`" + (is_even ? "" : format_number(group.weight * scale_for(total), weight_decimals)) + "%`";
    if (loses && is_lost(group)) {
      const std::string has = name + "Has" + std::to_string(options.size());
      const std::string lose = name + "Lose" + std::to_string(options.size());
      entries_.add_flag(has);
      entries_.add_command(lose, "set " + has + " = false");
      all_lost.append(all_lost.empty() ? "NOT " : " AND NOT ").append(has);
      refill.append(refill.empty() ? " set " : ", ").append(has).append(" = true");
      head.insert(0, "`" + has + "?` ");
      option.push_back("`" + lose + "()`");
    } else if (group.kind == GroupKind::after && draw.can_run_out()) {
      head = "`" + name + "Empty?` `100%`";
    }
    for (const Range line : group.lines) {
      write_range(line, false, draw.groups.size() > 1 ? option : lines);
    }
    // A list cannot start on the weight's line.
    if (option.empty() || (option[0].size() > 1 && option[0][1] == ' ' &&
                           std::string_view("-*+").find(option[0][0]) != std::string_view::npos)) {
      option.insert(option.begin(), option.empty() ? 1 : 2, "");
    }
    option[0].insert(0, option[0].empty() ? head : head + " ");
  }
  if (loses && draw.can_run_out() && has_after) {
    entries_.add_key(name + "Empty", all_lost);
  } else if (loses && draw.can_run_out()) {
    entries_.add_command(name + "Refill", "if " + all_lost + refill);
    add_block(lines, "`" + name + "Refill()`");
  }
  if (draw.groups.size() > 1) {
    --list_depth_;
    write_list(options, lines);
  }
}

void Rewriter::write_menu(std::span<const ActionTag* const> tags, bool can_head, Lines& lines) {
  const bool can_press_again = tags.size() > 1 || (!tags[0]->is_reveal && tags[0]->syntax.repeat == Repeat::always);
  plays_once_ = plays_once_ || (can_press_again && !can_head);
  const std::string anchor = can_press_again && can_head ? write_heading(*tags[0], lines) : "";
  std::vector<Lines> options;
  ++list_depth_;
  for (const ActionTag* tag : tags) {
    options.push_back(option_for(*tag, anchor));
  }
  --list_depth_;
  options.push_back({"Go on."});
  write_list(options, lines);
}

Rewriter::Lines Rewriter::option_for(const ActionTag& tag, const std::string& anchor) {
  Lines option{as_label(tag.label)};
  if (!tag.rule.empty()) {
    const std::string command = entries_.free_name(name_for(tag.label));
    entries_.add_variables_of(tag.syntax);
    if (tag.syntax.condition || tag.syntax.repeat != Repeat::always) {
      entries_.add_key("Can" + command, "available(" + command + ")");
      option[0].insert(0, "`Can" + command + "?` ");
    }
    entries_.add_command(command, tag.rule);
    option[0] += " `" + command + "()`";
  }
  if (tag.is_reveal) {
    write_range(tag.hidden, false, option);
  }
  if (const std::string jump = "=> [Back](#" + anchor + ")"; !anchor.empty() && option.size() > 1) {
    add_block(option, jump);
  } else if (!anchor.empty()) {
    option[0] += " " + jump;
  }
  return option;
}

// Returns its anchor.
std::string Rewriter::write_heading(const ActionTag& tag, Lines& lines) {
  const SceneTable& scenes = context_.index.scenes();
  std::string words;
  for (std::string_view rest = tag.label; !rest.empty(); rest.remove_prefix(first_character(rest).size)) {
    if (const Character next = first_character(rest);
        is_letter(next.code) || is_digit(next.code) || is_mark(next.code) || next.code == ' ') {
      words += rest.substr(0, next.size);
    }
  }
  words = trim(words).empty() ? "Choices" : collapse_spaces(words);
  std::string title = words;
  for (std::size_t number = 2; scenes.find(anchor_of(title)) || scenes.jumps().contains(anchor_of(title)) ||
                               !new_anchors_.insert(anchor_of(title)).second;
       ++number) {
    title = words + " " + std::to_string(number);
  }
  add_block(lines, "### " + title);
  return anchor_of(title);
}

// Lists in a row are one list unless their bullets differ.
void Rewriter::write_list(const std::vector<Lines>& options, Lines& lines) {
  const auto previous = std::find_if(lines.rbegin(), lines.rend(),
                                     [](const std::string& line) { return !line.empty() && !line.starts_with(' '); });
  const bool is_outermost = list_depth_ == 0;
  const std::string taken = (previous != lines.rend() ? previous->substr(0, 1)
                             : is_outermost           ? bullets_before_
                                                      : "") +
                            (is_outermost ? bullets_after_ : "");
  const std::string_view bullets = "-*+";
  const char bullet = bullets[bullets.find_first_not_of(taken)];
  last_bullet_ = is_outermost ? bullet : last_bullet_;
  if (!lines.empty()) {
    lines.emplace_back();
  }
  for (const Lines& option : options) {
    for (const std::string& line : option) {
      lines.push_back(&line == &option.front() ? std::string{bullet, ' '} + line : line.empty() ? line : "  " + line);
    }
  }
}

}  // namespace dlg
