#include "core/syntax/span_parser.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "core/syntax/tokens.hpp"
#include "core/text/lines.hpp"

namespace dlg {
namespace {

constexpr std::size_t window_bytes = 16384;
constexpr std::size_t batch_bytes = 8 * window_bytes;

// Takes the leading items that start before `end`.
template <typename Item>
std::span<Item> take_before(std::span<Item>& items, Offset end) {
  const std::size_t count =
      std::ranges::find_if(items, [&](const Item& item) { return item.range.begin >= end; }) - items.begin();
  return std::exchange(items, items.subspan(count)).first(count);
}

struct ReadWindow {
  std::string_view text;
  markdown::Window markdown;
  bool ends_span = false;
  // How many of its pieces are whole.
  std::size_t pieces = 0;
};

// A window's views point into its own strings, so it must never be copied, as a growing vector would.
using Batch = std::list<ReadWindow>;

// Each window starts at the piece that the one before cut short.
class WindowReader {
 public:
  WindowReader(const Span& span, const DefinitionTable& definitions)
      : rest_(span.text.substr(span.lead)), ends_script_(span.ends_script), definitions_(definitions) {}

  Batch next_batch() {
    Batch batch;
    for (std::size_t bytes = 0; bytes < batch_bytes && (batch.empty() || !batch.back().ends_span);) {
      bytes += batch.emplace_back(next()).text.size();
    }
    return batch;
  }

 private:
  ReadWindow next() {
    const std::string_view text = rest_.substr(0, next_line(rest_, std::min(size_, rest_.size())));
    const bool ends_span = text.size() == rest_.size();
    const bool ends_script = ends_span && ends_script_;
    ReadWindow window{text, markdown::parse_window(text, definitions_.needed_by(text), ends_script), ends_span};
    window.pieces = window.markdown.pieces.size() - (ends_script ? 0 : 1);
    rest_.remove_prefix(window.markdown.pieces.back().range.begin);
    size_ = window.pieces > 0 ? window_bytes : 4 * text.size();
    return window;
  }

  std::string_view rest_;
  bool ends_script_;
  const DefinitionTable& definitions_;
  std::size_t size_ = window_bytes;
};

void add_chunks(ReadWindow& read, std::string_view lead, const Config& config, ChunkCheck check, ParsedSpan& parsed) {
  markdown::Window& window = read.markdown;
  Context& context = parsed.tail_context;
  std::span<Diagnostic> limits = window.limits;
  std::span<markdown::Definition> defined = window.definitions;
  std::vector<ChunkToken> tokens;
  for (std::size_t i = 0; i < read.pieces; ++i) {
    const markdown::Piece& piece = window.pieces[i];
    const bool follows_definitions = context.follows_definitions;
    ChunkWriter writer(read.text, piece.range, parsed.chunks.empty() ? lead : "", *config.compiler);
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
  parsed.parsed_bytes += read.text.size();
}

}  // namespace

ParsedSpan parse_span(const Span& span, const Config& config, const DefinitionTable& definitions, ChunkCheck check,
                      Executor executor) {
  ParsedSpan parsed{.tail_start = span.lead, .tail_context = span.context};
  WindowReader reader(span, definitions);
  Batch batch = reader.next_batch();
  const auto read_dialogue = [&] {
    for (ReadWindow& window : batch) {
      add_chunks(window, span.text.substr(0, span.lead), config, check, parsed);
    }
  };
  while (!batch.back().ends_span) {
    Batch next;
    executor(read_dialogue, [&] { next = reader.next_batch(); });
    batch = std::move(next);
  }
  read_dialogue();
  return parsed;
}

}  // namespace dlg
