#include "core/markdown/cmark_run.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm-extension_api.h>

#include <mutex>

#include "core/markdown/limits.hpp"
#include "core/text/lines.hpp"

namespace dlg::markdown {
namespace {

struct CoreExtensions {
  cmark_syntax_extension* table;
  cmark_syntax_extension* strikethrough;
};

const CoreExtensions& core_extensions() {
  static const CoreExtensions all = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return CoreExtensions{cmark_find_syntax_extension("table"), cmark_find_syntax_extension("strikethrough")};
  }();
  return all;
}

cmark_syntax_extension* new_block_extension(cmark_open_block_func open_block) {
  cmark_syntax_extension* extension = cmark_syntax_extension_new("probe");
  cmark_syntax_extension_set_open_block_func(extension, open_block);
  return extension;
}

// The parser's callbacks take no context.
thread_local CmarkRun* feeding = nullptr;

void feed(cmark_parser* parser, std::string_view text) { cmark_parser_feed(parser, text.data(), text.size()); }

// The inline stage writes `~` into tables that the whole process shares.
cmark_node* finish(cmark_parser* parser) {
  static std::mutex shared_tables;
  const std::scoped_lock lock(shared_tables);
  return cmark_parser_finish(parser);
}

}  // namespace

CmarkRun::CmarkRun(std::string_view text, std::string_view definitions, std::vector<SourceLine> lines,
                   std::vector<Diagnostic>& limits)
    : lines_(std::move(lines)),
      limits_(limits),
      parser_(cmark_parser_new_with_mem(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE, Arena::allocator())),
      first_line_number_(static_cast<int>(count_line_endings(definitions)) + 2) {
  static cmark_syntax_extension* const own = new_block_extension(probe);
  for (cmark_syntax_extension* extension : {own, core_extensions().table, core_extensions().strikethrough}) {
    cmark_parser_attach_syntax_extension(parser_, extension);
  }
  feeding = this;
  // The first line ending keeps a U+FEFF from passing for a byte order mark; the last two close every paragraph.
  for (const std::string_view part : {definitions, std::string_view("\n"), text, std::string_view("\n\n")}) {
    feed(parser_, part);
  }
  feeding = nullptr;
  // Whatever in the definitions did not read as one is no part of this text.
  while (cmark_node_first_child(root_) != nullptr && cmark_node_get_start_line(cmark_node_first_child(root_)) != 0 &&
         start_line(cmark_node_first_child(root_)) < 0) {
    cmark_node_unlink(cmark_node_first_child(root_));
  }
}

void CmarkRun::parse_inlines() { finish(parser_); }

std::string CmarkRun::decode_entity(std::string_view entity) {
  cmark_parser* parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, Arena::allocator());
  feed(parser, entity);
  return cmark_node_get_literal(cmark_node_first_child(cmark_node_first_child(finish(parser))));
}

// An extension that opens no block. The parser offers it each line that no block of its own starts on.
cmark_node* CmarkRun::probe(cmark_syntax_extension* /*extension*/, int /*indented*/, cmark_parser* /*parser*/,
                            cmark_node* container, unsigned char* input, int size) {
  return feeding->see_line(container, {reinterpret_cast<const char*>(input), static_cast<std::size_t>(size)});
}

// Returning the container keeps the line from the table extension.
cmark_node* CmarkRun::see_line(cmark_node* container, std::string_view input) {
  if (root_ == nullptr) {
    root_ = container;
  }
  const int index = cmark_parser_get_line_number(parser_) - first_line_number_;
  if (index < 0 || cmark_parser_is_blank(parser_) != 0) {
    return nullptr;
  }
  const int indent = cmark_parser_get_first_nonspace(parser_);
  SourceLine& line = lines_.at(index);
  line.container = container;
  line.content_start = line.range.begin + indent;
  line.is_table_row = is_table(container);
  if (line.is_table_row) {
    // Nothing in a table is examined, and its cells can take hundreds of bytes for each byte of text.
    const int rest = static_cast<int>(input.size()) - 1 - cmark_parser_get_offset(parser_);
    cmark_parser_advance_offset(parser_, &input.front(), rest, 0);
    return container;
  }
  if (cmark_node_get_type(container) != CMARK_NODE_PARAGRAPH || !is_like_table_rule(input.substr(indent))) {
    return nullptr;
  }
  table_rules_ = container == paragraph_with_rules_ ? table_rules_ + 1 : 1;
  paragraph_with_rules_ = container;
  if (table_rules_ == max_table_rules_in_paragraph + 1) {
    limits_.push_back(
        over_limit(Rule::limit_table, {line.content_start, line.range.end}, max_table_rules_in_paragraph));
  }
  return table_rules_ > max_table_rules_in_paragraph ? container : nullptr;
}

bool is_table(cmark_node* node) { return cmark_node_get_syntax_extension(node) == core_extensions().table; }

}  // namespace dlg::markdown
