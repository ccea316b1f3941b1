#include "core/fix/foreign/rewriter.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "core/fix/foreign/draws.hpp"
#include "core/fix/foreign/menus.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/anchor.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view bullets = "-*+";

void add_block(std::vector<std::string>& lines, std::string first_line) {
  if (!lines.empty()) {
    lines.emplace_back();
  }
  lines.push_back(std::move(first_line));
}

// An option's lines, with its weight before the first unless that starts a list, which cannot share a line.
std::vector<std::string> with_head(const std::string& head, std::vector<std::string> body) {
  if (body.empty()) {
    return {head};
  }
  if (body[0].size() > 1 && body[0][1] == ' ' && bullets.find(body[0][0]) != std::string_view::npos) {
    body.insert(body.begin(), {head, ""});
  } else {
    body[0].insert(0, head + " ");
  }
  return body;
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

bool has_guarded_tag(const ForeignParagraph& paragraph) {
  return std::ranges::any_of(paragraph.lines, [&](const SourceLine& source) {
    const auto starts_here = [&](const ActionTag& tag) { return source.range.contains(tag.range.begin); };
    return source.line.child(Kind::guard) && std::ranges::any_of(paragraph.tags, starts_here);
  });
}

TextEdit Rewriter::rewrite(std::span<const ForeignParagraph> passage) {
  const Snapshot& snapshot = context_.snapshot;
  const Range range{passage.front().range.begin, passage.back().range.end};
  collect(passage);
  note_neighbouring_lists(range);

  Lines lines;
  if (has_guarded_tag(passage.front())) {
    write_if_block(passage.front().lines.front().line.child(Kind::guard).value(), range, lines);
  } else {
    write_range(range, can_hold_heading(snapshot, range.begin), lines);
  }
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

void Rewriter::collect(std::span<const ForeignParagraph> passage) {
  source_lines_.clear();
  draws_.clear();
  tags_.clear();
  for (const ForeignParagraph& paragraph : passage) {
    const auto add = [](const auto& items, auto& pointers) {
      std::ranges::transform(items, std::back_inserter(pointers), [](const auto& item) { return &item; });
    };
    add(paragraph.lines, source_lines_);
    add(paragraph.draws, draws_);
    add(paragraph.tags, tags_);
  }
  std::erase_if(draws_, [](const Randomize* draw) { return draw->fault.has_value(); });
  std::erase_if(tags_, [](const ActionTag* tag) { return tag->fault.has_value(); });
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
    const bool is_cut = prefix && part.begin > std::max(whole.begin, prefix->range().begin);
    add_block(lines, is_cut ? std::string(trim(prefix->source())) + " " + words : as_paragraph_start(words));
    current = line;
  }
}

// No heading can stand in an if block, so its menus play once.
void Rewriter::write_if_block(NodeRef guard, Range range, Lines& lines) {
  const Snapshot& snapshot = context_.snapshot;
  Lines inside{"`if` " + std::string(guard.source())};
  ++depth_;
  write_range({guard.range().end, range.end}, false, inside);
  --depth_;
  // Quotes that touch are one quote.
  const auto quotes_around = std::ranges::count(margin_at(snapshot, range.begin), '>');
  const auto may_be_quote = [&](Range line) { return std::ranges::count(snapshot.text(line), '>') > quotes_around; };
  if (const std::optional<Range> above = line_above(snapshot, range.begin); above && may_be_quote(*above)) {
    lines.emplace_back();
  }
  for (const std::string& text : inside) {
    lines.push_back(text.empty() ? ">" : "> " + text);
  }
  if (const Offset next = start_of_next_line(snapshot, range.end);
      may_be_quote({next, line_around(snapshot, next).end})) {
    lines.emplace_back();
  }
}

void Rewriter::write_draw(const Randomize& draw, Lines& lines) {
  const PlainDraw plain = plain_draw(draw, entries_);
  if (draw.groups.size() == 1) {
    for (const Range line : draw.groups[0].lines) {
      write_range(line, false, lines);
    }
    return;
  }
  std::vector<Lines> options;
  ++depth_;
  for (std::size_t i = 0; i < draw.groups.size(); ++i) {
    const auto& [head, loss] = plain.options[i];
    Lines body = loss.empty() ? Lines{} : Lines{loss};
    for (const Range line : draw.groups[i].lines) {
      write_range(line, false, body);
    }
    options.push_back(with_head(head, std::move(body)));
  }
  --depth_;
  if (!plain.refill.empty()) {
    add_block(lines, plain.refill);
  }
  write_list(options, lines);
}

void Rewriter::write_menu(std::span<const ActionTag* const> tags, bool can_head, Lines& lines) {
  std::string jump_back;
  if (can_press_again(tags) && can_head) {
    const std::string title = titles_.claim(menu_title(*tags[0]));
    add_block(lines, "### " + title);
    jump_back = jump_text("Back", anchor_of(title));
  } else if (can_press_again(tags)) {
    plays_once_ = true;
  }
  std::vector<Lines> options;
  ++depth_;
  for (const ActionTag* tag : tags) {
    Lines& option = options.emplace_back(Lines{option_line(*tag, entries_)});
    if (tag->is_reveal) {
      write_range(tag->hidden, false, option);
    }
    if (!jump_back.empty() && option.size() > 1) {
      add_block(option, jump_back);
    } else if (!jump_back.empty()) {
      option[0] += " " + jump_back;
    }
  }
  --depth_;
  options.push_back({"Go on."});
  write_list(options, lines);
}

// Lists in a row are one list unless their bullets differ.
void Rewriter::write_list(const std::vector<Lines>& options, Lines& lines) {
  const auto previous = std::find_if(lines.rbegin(), lines.rend(),
                                     [](const std::string& line) { return !line.empty() && !line.starts_with(' '); });
  const bool is_outermost = depth_ == 0;
  std::string taken = previous != lines.rend() ? previous->substr(0, 1) : "";
  if (is_outermost) {
    taken = (taken.empty() ? bullets_before_ : taken) + bullets_after_;
  }
  const char bullet = bullets[bullets.find_first_not_of(taken)];
  last_bullet_ = is_outermost ? bullet : last_bullet_;
  if (!lines.empty()) {
    lines.emplace_back();
  }
  for (const Lines& option : options) {
    for (const std::string& line : option) {
      const std::string lead = &line == &option.front() ? std::string{bullet, ' '} : "  ";
      lines.push_back(line.empty() ? line : lead + line);
    }
  }
}

}  // namespace dlg
