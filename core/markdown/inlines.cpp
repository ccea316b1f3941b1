// One cursor walks a leaf's content beside the parser's nodes. Each node says which bytes must come next, which gives
// its exact range and checks the method at the same time.

#include "core/markdown/inlines.hpp"

#include <algorithm>

#include "core/markdown/quirks.hpp"
#include "core/text/unicode.hpp"

namespace dlg::markdown {
namespace {

// The length of the `&name;` or `&#number;` that `rest` starts with, or 0.
Offset entity_size(std::string_view rest) {
  constexpr Offset longest = 40;
  Offset at = rest.starts_with("&#") ? 2 : 1;
  while (at < rest.size() && at < longest && (is_ascii_letter(rest[at]) || is_ascii_digit(rest[at]))) {
    ++at;
  }
  return at < rest.size() && rest[at] == ';' ? at + 1 : 0;
}

std::string_view strip_code_padding(std::string_view code) {
  const bool padded = code.starts_with(' ') && code.ends_with(' ') && code.find_first_not_of(' ') != npos;
  return padded ? code.substr(1, code.size() - 2) : code;
}

class InlineReader {
 public:
  InlineReader(const Leaf& leaf, std::string_view text, Window& window)
      : leaf_(leaf), content_(leaf.content.text()), text_(text), window_(window) {}

  // False if the cursor lost its place.
  bool read(cmark_node* block) {
    read_children(block);
    return in_step_ && trim(rest()).empty();
  }

 private:
  void read_children(cmark_node* parent) {
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr && in_step_; node = cmark_node_next(node)) {
      switch (cmark_node_get_type(node)) {
        case CMARK_NODE_TEXT:
          read_text(cmark_node_get_literal(node));
          break;
        case CMARK_NODE_CODE:
          read_code();
          break;
        case CMARK_NODE_SOFTBREAK:
          read_break(Kind::soft_break);
          break;
        case CMARK_NODE_LINEBREAK:
          read_break(Kind::hard_break);
          break;
        case CMARK_NODE_HTML_INLINE:
          read_html(cmark_node_get_literal(node));
          break;
        case CMARK_NODE_LINK:
        case CMARK_NODE_IMAGE:
          if (rest().starts_with('<')) {
            read_autolink();
          } else {
            read_link(node);
          }
          break;
        default:
          read_styled(node, cmark_node_get_type(node) == CMARK_NODE_EMPH ? 1 : 2);
      }
    }
  }

  void read_text(std::string_view literal) {
    // After a backslash break the parser keeps a line's indentation as text.
    if (at_ == 0 || content_[at_ - 1] == '\n') {
      take(literal, std::min<std::size_t>(skip_bytes(rest(), 0, " \t"), literal.size()));
    }
    Offset start = at_;
    Kind kind = Kind::text;
    while (!literal.empty() && in_step_) {
      const std::string_view next = rest();
      if (next.size() > 1 && next[0] == '\\' && is_ascii_punctuation(next[1])) {
        add_text(kind, start);
        start = at_++;
        kind = Kind::escaped_text;
        take(literal, 1);
      } else if (const Offset size = next.starts_with('&') ? entity_size(next) : 0; size > 0 && decode_entity(size)) {
        add_text(kind, start);
        in_step_ = literal.starts_with(window_.decoded.back());
        literal.remove_prefix(std::min(literal.size(), window_.decoded.back().size()));
        add(Kind::entity, advance(size), window_.decoded.back());
        start = at_;
        kind = Kind::text;
      } else {
        const std::string_view plain = next.substr(0, literal.size());
        take(literal, std::min({plain.find('\\', 1), plain.find('&', 1), literal.size()}));
      }
    }
    add_text(kind, start);
  }

  // Leaves its meaning as the last of the window's decoded strings. False if HTML has no such entity.
  bool decode_entity(Offset size) {
    const std::string_view written = rest().substr(0, size);
    return window_.decoded.emplace_back(CmarkRun::decode_entity(written)) != written;
  }

  void add_text(Kind kind, Offset start) {
    if (start < at_) {
      const Range range = leaf_.content.source_range({start, at_});
      window_.nodes.push_back({kind, range, slice(text_, range).substr(kind == Kind::escaped_text ? 1 : 0)});
    }
  }

  void read_code() {
    const Offset ticks = backticks_at(content_, at_);
    std::size_t closer = content_.find('`', at_ + ticks);
    while (closer != npos && backticks_at(content_, closer) != ticks) {
      closer = content_.find('`', closer + backticks_at(content_, closer));
    }
    if (ticks == 0 || closer == npos) {
      in_step_ = false;
      return;
    }
    const Range inside{at_ + ticks, static_cast<Offset>(closer)};
    std::string_view code = slice(text_, leaf_.content.source_range(inside));
    if (slice(content_, inside).find('\n') != npos) {
      std::string& joined = window_.decoded.emplace_back(slice(leaf_.unmasked, inside));
      std::ranges::replace(joined, '\n', ' ');
      code = joined;
    }
    add(Kind::code, advance(inside.size() + 2 * ticks), strip_code_padding(code));
  }

  // A break starts at its backslash or its line ending, and reaches the next line's first word.
  void read_break(Kind kind) {
    const bool has_backslash = rest().starts_with('\\');
    skip(" \t\v\f");
    const Offset start = at_;
    expect(has_backslash ? "\\\n" : "\n");
    if (!has_backslash) {
      column_base_ = at_;
      skip(" \t");
    }
    add(kind, {start, at_});
  }

  void read_html(std::string_view literal) {
    const Offset start = at_;
    expect(literal);
    add(literal.starts_with("<!--") ? Kind::comment : Kind::html, {start, at_});
  }

  void read_autolink() { add(Kind::autolink, advance(static_cast<Offset>(rest().find('>') + 1))); }

  void read_styled(cmark_node* node, Offset marks) {
    const std::size_t index = window_.nodes.size();
    const Range opener = advance(marks);
    add(Kind::styled, opener);
    window_.nodes[index].level = static_cast<std::uint8_t>(marks);
    read_children(node);
    expect(slice(content_, opener));
    close(index);
  }

  void read_link(cmark_node* node) {
    const bool is_image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    const std::size_t index = window_.nodes.size();
    const Offset start = at_;
    const Offset base_at_start = column_base_;
    expect(is_image ? "![" : "[");
    add(is_image ? Kind::image : Kind::link, {start, at_});
    read_children(node);
    expect("]");
    // The parser's columns count from the latest break that it noticed, which gives the end without a second scan.
    const int columns = cmark_node_get_end_column(node) - cmark_node_get_start_column(node) + 1;
    const Offset end = start + columns + (column_base_ - base_at_start);
    in_step_ = in_step_ && end >= at_ && end <= content_.size();
    if (!in_step_) {
      return;
    }
    Node& link = window_.nodes[index];
    if (end > at_ && content_[at_] == '(') {
      link.target = leaf_.content.source_range(destination_at(content_.substr(0, end - 1), at_ + 1));
    }
    const std::string_view url = cmark_node_get_url(node);
    const std::string_view written = slice(text_, link.target);
    link.value = link.target != Range{} && url == written ? written : window_.decoded.emplace_back(url);
    at_ = end;
    close(index);
  }

  std::string_view rest() const { return content_.substr(at_); }
  void skip(std::string_view bytes) { at_ = skip_bytes(content_, at_, bytes); }

  Range advance(Offset size) {
    const Offset start = at_;
    at_ = std::min(at_ + size, length(content_));
    return {start, at_};
  }

  void expect(std::string_view bytes) {
    in_step_ = in_step_ && rest().starts_with(bytes);
    advance(length(bytes));
  }

  // Moves past the first bytes of a literal, in it and in the content.
  void take(std::string_view& literal, std::size_t size) {
    expect(literal.substr(0, size));
    literal.remove_prefix(size);
  }

  void add(Kind kind, Range range, std::string_view value = {}) {
    window_.nodes.push_back({kind, leaf_.content.source_range(range), value});
  }

  void close(std::size_t index) {
    Node& node = window_.nodes[index];
    node.range.end = leaf_.content.source_offset(at_);
    node.descendants = static_cast<std::uint32_t>(window_.nodes.size() - index - 1);
  }

  const Leaf& leaf_;
  std::string_view content_;
  std::string_view text_;
  Window& window_;
  Offset at_ = 0;
  Offset column_base_ = 0;
  bool in_step_ = true;
};

}  // namespace

void read_inlines(cmark_node* block, const Leaf& leaf, std::string_view text, Window& window) {
  const std::size_t first = window.nodes.size();
  if (!InlineReader(leaf, text, window).read(block)) {
    window.nodes.resize(first);
    window.limits.emplace_back(Rule::unreadable_paragraph, leaf.range);
  }
}

}  // namespace dlg::markdown
