#include "core/syntax/reading.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void append_played(std::string& text, std::string_view words) {
  for (const char c : words) {
    if (!is_blank(c) && !is_line_ending(c)) {
      text += c;
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
  }
}

using Shown = std::function<std::string(NodeRef)>;

std::string as_written(NodeRef call) { return call.is(Kind::query) ? "{" + std::string(call.value()) + "}" : ""; }

void append_played(PlayedText& text, NodeRef node, const Shown& shown) {
  const Offset start = length(text.words);
  switch (node.kind()) {
    case Kind::text:
    case Kind::unknown_code:
    case Kind::arrow:
      return append_played(text.words, node.value());
    case Kind::line_break:
      return append_played(text.words, " ");
    case Kind::query:
    case Kind::command:
      text.words += shown(node);
      return;
    case Kind::styled:
    case Kind::link:
    case Kind::image:
      for (const NodeRef child : node.children()) {
        append_played(text, child, shown);
      }
      if (node.is(Kind::styled)) {
        text.styles.push_back({{start, length(text.words)}, node.variant<Style>()});
      }
      return;
    default:
      return;
  }
}

template <typename Nodes>
PlayedText played(const Nodes& speech, const Shown& shown = as_written) {
  PlayedText text;
  for (const NodeRef node : speech) {
    append_played(text, node, shown);
  }
  if (text.words.ends_with(' ')) {
    text.words.pop_back();
  }
  return text;
}

std::optional<NodeRef> first_block(NodeRef parent) {
  for (const NodeRef child : parent.children()) {
    if (child.is(Kind::quote)) {
      // A wrapper quote stands for its blocks.
      if (const std::optional<NodeRef> inner = first_block(child)) {
        return inner;
      }
    } else if (!child.is(Kind::guard) && !child.is(Kind::weight) && !child.is(Kind::comment) &&
               !child.is(Kind::ignored)) {
      return child;
    }
  }
  return std::nullopt;
}

void add_commands(NodeRef parent, std::vector<NodeRef>& commands) {
  for (const NodeRef part : parent.children()) {
    if (part.is(Kind::command)) {
      commands.push_back(part);
    } else if (part.is(Kind::styled)) {
      add_commands(part, commands);
    }
  }
}

bool is_label_part(NodeRef node) { return !node.is(Kind::jump) && !node.is(Kind::target); }
bool is_visible_label_part(NodeRef node) { return is_label_part(node) && !is_spacing(node); }

// The label is those of these nodes that can be part of one.
std::optional<NodeRange> label_source(NodeRef option) {
  const std::optional<NodeRef> line = first_line(option);
  if (!line) {
    return std::nullopt;
  }
  if (!line->has(Flag::control) && std::ranges::any_of(speech_of(*line), is_visible_label_part)) {
    return speech_of(*line);
  }
  const std::optional<NodeRef> jump = line->child(Kind::jump);
  if (jump) {
    return jump->child(Kind::link)->children();
  }
  // The compiler counts even a blank fragment.
  return line->has(Flag::control) ? std::nullopt : std::optional(speech_of(*line));
}

}  // namespace

bool is_spacing(NodeRef node) {
  return node.is(Kind::line_break) || (node.is(Kind::text) && trim_start(node.value()).empty());
}

bool shows_something(NodeRef part) {
  if (part.is(Kind::styled)) {
    return std::ranges::any_of(part.children(), shows_something);
  }
  // A no-break space is a way to ask for an empty line.
  const bool is_empty = part.is(Kind::text) && std::ranges::all_of(part.value(), is_blank);
  return !is_empty && !part.is(Kind::line_break) && !part.is(Kind::tag) && !part.is(Kind::command) &&
         (!part.is(Kind::jump) || part.has(Flag::untaken)) && !part.is(Kind::target);
}

bool names_speaker(NodeRef prefix) { return !(*prefix.children().begin()).is(Kind::tag); }

Identity identity_in(NodeRef prefix) {
  Identity identity;
  for (const NodeRef part : prefix.children()) {
    if (part.is(Kind::speaker_name)) {
      identity.name = part.value();
    } else if (part.is(Kind::speaker_id)) {
      identity.id = part.value();
    }
  }
  return identity;
}

NodeRange speech_of(NodeRef line) {
  const Node* first = &line.node() + 1;
  const Node* last = first + line.node().descendants;
  while (first != last && (first->kind == Kind::guard || first->kind == Kind::prefix)) {
    first += first->descendants + 1;
  }
  return {line.owner(), {first, last}, false};
}

NodeRange paragraph_from(NodeRef block) {
  const std::vector<Node>& nodes = block.owner().chunk->nodes;
  const Node* end = &block.node();
  do {
    end += end->descendants + 1;
  } while (end != nodes.data() + nodes.size() && end->has(Flag::attached));
  return {block.owner(), {&block.node(), end}, false};
}

std::vector<NodeRef> commands_of(NodeRef line) {
  std::vector<NodeRef> commands;
  add_commands(line, commands);
  return commands;
}

std::vector<std::string_view> arguments_of(NodeRef command) {
  std::vector<std::string_view> arguments;
  for (const NodeRef argument : command.children()) {
    arguments.push_back(argument.value());
  }
  return arguments;
}

std::string heading_words(NodeRef heading) {
  std::string words;
  for (const NodeRef node : heading.descendants()) {
    if (node.is(Kind::text) || node.is(Kind::unknown_code)) {
      words += node.value();
    } else if (node.is(Kind::line_break)) {
      words += '\n';
    }
  }
  return words;
}

std::string plain_text(const std::vector<NodeRef>& speech) { return played(speech).words; }
std::string plain_text(NodeRange speech) { return played(speech).words; }
PlayedText played_text(const std::vector<NodeRef>& speech, const Shown& shown) { return played(speech, shown); }

std::optional<NodeRef> first_line(NodeRef option) {
  const std::optional<NodeRef> block = first_block(option);
  return block && block->is(Kind::line) ? block : std::nullopt;
}

std::vector<NodeRef> label_of(NodeRef option) {
  std::vector<NodeRef> label;
  if (const std::optional<NodeRange> source = label_source(option)) {
    std::ranges::copy_if(*source, std::back_inserter(label), is_label_part);
  }
  return label;
}

bool has_label(NodeRef option) {
  const std::optional<NodeRange> source = label_source(option);
  return source && std::ranges::any_of(*source, is_label_part);
}

Offset end_of_label(NodeRef jump) {
  const NodeRef link = *jump.child(Kind::link);
  Offset end = link.range().begin + 1;
  for (const NodeRef part : link.children()) {
    end = part.is(Kind::target) ? end : part.range().end;
  }
  return end;
}

std::vector<NodeRef> options_of(const Snapshot& snapshot, NodeRef list) {
  if (&list.node() != list.owner().chunk->outer_list()) {
    return {list.children().begin(), list.children().end()};
  }
  std::vector<NodeRef> options;
  auto cursor = snapshot.chunks.list_start(snapshot.chunks.at_label(list.owner().label));
  do {
    options.emplace_back(*cursor, (*cursor).chunk->outer_list() + 1);
    ++cursor;
  } while (!cursor.at_end() && (*cursor).chunk->continues_list());
  return options;
}

}  // namespace dlg
