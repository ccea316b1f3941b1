#include "core/syntax/span_parser.hpp"

#include <algorithm>
#include <utility>

#include "core/syntax/tokens.hpp"
#include "core/text/lines.hpp"

namespace dlg {
namespace {

constexpr std::size_t window_bytes = 16384;

// Takes the leading items that start before `end`.
template <typename Item>
std::span<Item> take_before(std::span<Item>& items, Offset end) {
  const std::size_t count =
      std::ranges::find_if(items, [&](const Item& item) { return item.range.begin >= end; }) - items.begin();
  return std::exchange(items, items.subspan(count)).first(count);
}

}  // namespace

ParsedSpan parse_span(const Span& span, const Config& config, const DefinitionTable& definitions, ChunkCheck check) {
  ParsedSpan parsed{.tail_start = span.lead, .tail_context = span.context};
  Context& context = parsed.tail_context;
  std::vector<ChunkToken> tokens;
  for (std::size_t size = window_bytes;;) {
    const std::string_view rest = span.text.substr(parsed.tail_start);
    const std::string_view text = rest.substr(0, next_line(rest, std::min(size, rest.size())));
    const bool ends_span = text.size() == rest.size();
    const bool ends_script = ends_span && span.ends_script;
    markdown::Window window = markdown::parse_window(text, definitions.needed_by(text), ends_script);
    parsed.parsed_bytes += text.size();

    std::span<Diagnostic> limits = window.limits;
    std::span<markdown::Definition> defined = window.definitions;
    for (std::size_t i = 0; i + (ends_script ? 0 : 1) < window.pieces.size(); ++i) {
      const markdown::Piece& piece = window.pieces[i];
      const bool follows_definitions = context.follows_definitions;
      ChunkWriter writer(text, piece.range, span.text.substr(0, parsed.chunks.empty() ? span.lead : 0),
                         *config.compiler);
      write_blocks(writer, window.nodes_of(piece), context);
      for (Diagnostic& limit : take_before(limits, piece.range.end)) {
        writer.report(std::move(limit));
      }
      for (markdown::Definition& definition : take_before(defined, piece.range.end)) {
        writer.define(std::move(definition));
      }
      auto chunk = std::make_shared<Chunk>(std::move(writer).finish());
      chunk->follows_definitions = follows_definitions;
      chunk->line_endings = count_line_endings(chunk->text());
      find_tokens(*chunk, tokens);
      chunk->tokens = static_cast<std::uint32_t>(tokens.size());
      check(*chunk, config);
      parsed.chunks.push_back(std::move(chunk));
      parsed.tail_start += piece.range.size();
      if (i + 1 < window.pieces.size()) {
        context.narrow_to(window.nodes_of(window.pieces[i + 1]));
      }
    }
    if (ends_span) {
      return parsed;
    }
    size = window.pieces.size() > 1 ? window_bytes : 4 * text.size();
  }
}

}  // namespace dlg
