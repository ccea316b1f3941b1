#include "core/syntax/document.hpp"

#include <algorithm>

#include "core/markdown/front_matter.hpp"

namespace dlg {
namespace {

std::vector<const markdown::Definition*> definitions_in(const std::vector<LabelledChunk>& chunks) {
  std::vector<const markdown::Definition*> definitions;
  for (const LabelledChunk& chunk : chunks) {
    for (const markdown::Definition& definition : chunk.chunk->definitions()) {
      definitions.push_back(&definition);
    }
  }
  return definitions;
}

std::set<std::string> labels_redefined_by(const Splice& splice) {
  const auto before = definitions_in(splice.removed);
  const auto after = definitions_in(splice.added);
  std::set<std::string> labels;
  if (!std::ranges::equal(before, after, {}, &markdown::Definition::text, &markdown::Definition::text)) {
    for (const auto* side : {&before, &after}) {
      for (const markdown::Definition* definition : *side) {
        labels.insert(definition->loose_label);
      }
    }
  }
  return labels;
}

bool has_speech(const Chunk& chunk) {
  return std::ranges::any_of(chunk.nodes,
                             [](const Node& node) { return node.kind == Kind::line || node.kind == Kind::heading; });
}

}  // namespace

std::vector<Splice> Document::load(std::string_view text, Config config) {
  snapshot_.config = std::move(config);
  const ParsedSpan parsed = parse({.text = text, .lead = markdown::body_start_of_document(text), .ends_script = true});
  return with_links_renewed(replace(0, snapshot_.chunks.size(), parsed.chunks));
}

std::vector<Splice> Document::edit(Range range, std::string_view text) {
  return with_links_renewed(reparse(range, text));
}

ChunkTree::Cursor Document::restart_for(Range range, std::string_view text) const {
  const ChunkTree& chunks = snapshot_.chunks;
  const auto cursor = chunks.at_offset(range.begin);
  const ChunkRef chunk = *cursor;
  if (!markdown::body_start((*chunks.begin()).chunk->text())) {
    // The script opens front matter that it never closes, and the edited lines may now do so.
    const Offset end = (*chunks.at_offset(range.end)).range().end;
    const std::string edited =
        snapshot_.text({chunk.offset, range.begin}).append(text) + snapshot_.text({range.end, end});
    if (markdown::has_front_matter_closer(edited)) {
      return chunks.begin();
    }
  }
  // A change to a block's first line can join it to the block before.
  const bool is_in_first_line = range.begin - chunk.offset <= line_end(chunk.chunk->text(), 0);
  return is_in_first_line && cursor.index() > 0 ? chunks.at(cursor.index() - 1) : cursor;
}

Splice Document::reparse(Range range, std::string_view text) {
  const ChunkTree& chunks = snapshot_.chunks;
  const auto first = restart_for(range, text);
  const std::string edited = snapshot_.text({(*first).offset, range.begin}).append(text);
  const std::size_t after_edit = chunks.at_offset(range.end).index() + 1;
  for (std::size_t extra = 0;; extra = 2 * extra + 1) {
    const std::size_t last = std::min(after_edit + extra, chunks.size());
    const bool ends_script = last == chunks.size();
    const ChunkRef next = *chunks.at(last);
    std::string span = edited + snapshot_.text({range.end, ends_script ? snapshot_.size() : next.offset});
    const Offset boundary = length(span);
    if (!ends_script) {
      span += next.chunk->text().substr(0, next_line(next.chunk->text(), 0));
    }

    std::optional<Offset> lead = 0;
    if (first.index() == 0) {
      lead = ends_script ? markdown::body_start_of_document(span) : markdown::body_start(span);
    }
    if (!lead) {
      continue;
    }
    const ParsedSpan parsed = parse({span, *lead, context_of(*(*first).chunk), ends_script});
    if (ends_script ||
        (!parsed.chunks.empty() && parsed.tail_start == boundary && parsed.tail_context == context_of(*next.chunk))) {
      return replace(first.index(), last, parsed.chunks);
    }
  }
}

ParsedSpan Document::parse(const Span& span) {
  ParsedSpan parsed = parse_span(span, snapshot_.config, definitions_, check_, executor_);
  parsed_bytes_ += parsed.parsed_bytes;
  return parsed;
}

Splice Document::replace(std::size_t first, std::size_t last, std::span<const ChunkPtr> chunks) {
  Splice splice = plan_splice(snapshot_.chunks, first, last, chunks);
  if (!splice.removed.empty() || !splice.added.empty()) {
    snapshot_.chunks = snapshot_.chunks.spliced(splice.first, splice.first + splice.removed.size(), splice.added);
  }
  for (const LabelledChunk& chunk : splice.removed) {
    definitions_.remove(chunk);
  }
  for (const LabelledChunk& chunk : splice.added) {
    definitions_.add(chunk);
  }
  return splice;
}

// A changed definition can make or unmake links anywhere, though never a block.
std::vector<Splice> Document::with_links_renewed(Splice splice) {
  const std::set<std::string> labels = labels_redefined_by(splice);
  std::vector<Splice> splices;
  splices.push_back(std::move(splice));
  if (!labels.empty()) {
    for (const Range range : ranges_that_mention(labels)) {
      splices.push_back(reparse(range, snapshot_.text(range)));
    }
  }
  return splices;
}

std::vector<Range> Document::ranges_that_mention(const std::set<std::string>& loose_labels) const {
  std::vector<Range> ranges;
  for (const ChunkRef chunk : snapshot_.chunks) {
    bool mentions = false;
    markdown::for_each_label(chunk.chunk->text(),
                             [&](const std::string& label) { mentions = mentions || loose_labels.contains(label); });
    if (!mentions || !has_speech(*chunk.chunk)) {
      continue;
    }
    if (ranges.empty() || ranges.back().end != chunk.offset) {
      ranges.push_back(chunk.range());
    }
    ranges.back().end = chunk.range().end;
  }
  return ranges;
}

}  // namespace dlg
