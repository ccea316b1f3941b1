#include "core/studio/source_text.hpp"

#include "core/fix/writing/spelling.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr bool is_space_or_control(char c) { return static_cast<unsigned char>(c) <= ' ' || c == '\x7F'; }

void append_source(std::string& source, NodeRef node);

void append_inside(std::string& source, std::string_view opener, NodeRef node, std::string_view closer) {
  source += opener;
  const std::size_t start = source.size();
  for (const NodeRef child : node.children()) {
    append_source(source, child);
  }
  // An id may have stood at either end, and emphasis cannot have a space there.
  source.erase(start, source[start] == ' ' ? 1 : 0);
  source.resize(source.size() - (source.ends_with(' ') ? 1 : 0));
  source += closer;
}

void append_source(std::string& source, NodeRef node) {
  switch (node.kind()) {
    case Kind::text:
    case Kind::line_break:
      for (const char c : node.is(Kind::text) ? on_one_row(node.source()) : " ") {
        source.append(c != ' ' || !(source.empty() || source.ends_with(' ')) ? 1 : 0, c);
      }
      return;
    case Kind::styled: {
      const std::string_view marks = node.source().substr(0, node.variant<Style>() == Style::emphasis ? 1 : 2);
      return append_inside(source, marks, node, marks);
    }
    case Kind::link:
    case Kind::image:
      return append_inside(source, node.is(Kind::link) ? "[" : "![", node, tail_of_link(node));
    case Kind::jump:
    case Kind::target:
      return;
    default:
      source += node.has(Flag::line_id) ? "" : on_one_row(node.source());
  }
}

}  // namespace

std::string on_one_row(std::string_view source) {
  std::string row;
  row.reserve(source.size());
  for (std::size_t at = 0; at < source.size();) {
    row += is_space_or_control(source[at]) ? ' ' : source[at];
    at = is_line_ending(source[at]) ? skip_bytes(source, at, "> \t\r\n") : at + 1;
  }
  return row;
}

std::string source_of(const std::vector<NodeRef>& passage) {
  std::string source;
  for (const NodeRef part : passage) {
    append_source(source, part);
  }
  source.resize(source.size() - (source.ends_with(' ') ? 1 : 0));
  return source;
}

std::string tail_of_link(NodeRef link) { return "](" + spell_target(on_one_row(link.value())) + ")"; }

}  // namespace dlg
