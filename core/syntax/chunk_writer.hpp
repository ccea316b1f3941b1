#pragma once

#include <string_view>

#include "core/config/compiler_settings.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// Collects the nodes of one chunk. It takes offsets in a window, and stores them relative to the chunk.
class ChunkWriter {
 public:
  // The chunk is `lead`, which is any front matter, and then `range` of the window.
  ChunkWriter(std::string_view window, Range range, std::string_view lead, const CompilerSettings& settings);

  std::string_view window() const { return window_; }
  Offset start() const { return range_.begin; }
  // Where a view into the window lies.
  Range range_of(std::string_view part) const { return range_in(window_, part); }
  bool is_in_window(std::string_view part) const;
  bool ignores(Unmodeled kind) const { return settings_.ignored.contains(kind); }

  // Returns the node's index. The nodes added between this and close() are its descendants.
  std::size_t add(Kind kind, Range range, std::string_view value = {});
  void close(std::size_t index);
  void set_value(std::size_t index, std::string_view value);
  template <typename Variant>
  void set_variant(std::size_t index, Variant variant) {
    chunk_.nodes[index].variant = static_cast<std::uint8_t>(variant);
  }
  void set_flag(std::size_t index, Flag flag, bool on = true);
  // Valid until the next change.
  NodeRef view(std::size_t index) const { return ChunkRef{&chunk_}.node(index); }

  void report(Diagnostic diagnostic);
  void define(markdown::Definition definition);

  Chunk finish() &&;

 private:
  Range local(Range range) const { return range - range_.begin + lead_size_; }

  std::string_view window_;
  Range range_;
  Offset lead_size_;
  const CompilerSettings& settings_;
  Chunk chunk_;
};

}  // namespace dlg
