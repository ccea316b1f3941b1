#include "core/ide/navigation/names.hpp"

#include <algorithm>

#include "core/ide/navigation/settings_names.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg::navigation {
namespace {

// A span that wraps has been joined into one line, so its name is found again by its first and last words.
Range name_in_wrapped_span(NodeRef span) {
  const std::string_view source = span.source();
  const std::string_view name = trim(span.value());
  std::size_t begin = source.find(name);
  std::size_t end = begin + name.size();
  if (begin == std::string_view::npos) {
    const std::string_view last_word = name.substr(name.rfind(' ') + 1);
    begin = source.find(name.substr(0, name.find(' ')));
    end = source.rfind(last_word) + last_word.size();
  }
  return begin < end && end <= source.size()
             ? Range{static_cast<Offset>(begin), static_cast<Offset>(end)} + span.range().begin
             : span.range();
}

bool has_words(NodeRef part) {
  const auto is_word = [](NodeRef node) {
    return node.is(Kind::unknown_code) || (node.is(Kind::text) && !is_spacing(node));
  };
  return is_word(part) || std::ranges::any_of(part.descendants(), is_word);
}

}  // namespace

Range name_range(NodeRef symbol) {
  if (symbol.is(Kind::speaker_name) || symbol.is(Kind::speaker_id)) {
    return symbol.range();
  }
  if (symbol.is(Kind::tag)) {
    const std::optional<NodeRef> value = symbol.child(Kind::tag_value);
    return {symbol.range().begin, value ? value->range().begin - 1 : symbol.range().end};
  }
  const std::optional<Range> plain = symbol.value_range();
  return plain ? *plain : name_in_wrapped_span(symbol);
}

Range title_range(NodeRef heading) {
  std::optional<Range> title;
  for (const NodeRef part : heading.children()) {
    if (has_words(part)) {
      const Range words = range_in(part.source(), trim(part.source())) + part.range().begin;
      title = Range{title.value_or(words).begin, words.end};
    }
  }
  return title.value_or(heading.range());
}

std::vector<NodeRef> uses_of(const Snapshot& snapshot, const Symbol& symbol) {
  std::vector<NodeRef> uses;
  for (const ChunkRef chunk : snapshot.chunks) {
    std::ranges::copy_if(chunk.nodes(), std::back_inserter(uses),
                         [&](NodeRef node) { return is_use_of(node, symbol, snapshot.config); });
  }
  return uses;
}

std::optional<NodeRef> scene_heading(const Snapshot& snapshot, std::string_view anchor) {
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::heading) && node.has(Flag::scene) && node.value() == anchor && !anchor.empty()) {
        return node;
      }
    }
  }
  return std::nullopt;
}

Identity identity_of(const Snapshot& snapshot, const Symbol& name_or_id) {
  Cast cast(snapshot.config.compiler->cast);
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::prefix) && names_speaker(node)) {
        cast.bind(identity_in(node), node.place());
      }
    }
  }
  for (const Cast::Member& member : cast.members()) {
    if (name_or_id.kind == SymbolKind::id ? member.identity.id == name_or_id.name
                                          : member.identity.name == name_or_id.name) {
      return member.identity;
    }
  }
  return {};
}

}  // namespace dlg::navigation
