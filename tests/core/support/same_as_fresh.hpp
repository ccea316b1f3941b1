#pragma once

// The plain full parse judges the incremental one.

#include <string>

#include "core/check/script.hpp"
#include "core/ide/highlight.hpp"

// Names the first thing in which an edited script differs from a fresh parse of its text. Empty if nothing does.
inline std::string difference_from_fresh(const dlg::Script& script) {
  const dlg::Snapshot& edited = script.snapshot();
  const dlg::Script fresh(edited.text(), edited.config);
  if (edited.chunks.size() != fresh.snapshot().chunks.size()) {
    return "the number of chunks";
  }
  dlg::Label previous = 0;
  auto expected = fresh.snapshot().chunks.begin();
  for (const dlg::ChunkRef chunk : edited.chunks) {
    if (*chunk.chunk != *(*expected).chunk || chunk.label <= previous) {
      return "the chunk at " + std::to_string(chunk.offset);
    }
    for (const dlg::NodeRef node : chunk.nodes()) {
      if (node.range().begin > node.range().end || !chunk.range().contains(node.range())) {
        return "a range outside the chunk at " + std::to_string(chunk.offset);
      }
    }
    previous = chunk.label;
    ++expected;
  }
  const std::vector<dlg::Diagnostic> diagnostics = script.diagnostics();
  if (diagnostics != fresh.diagnostics()) {
    return "the diagnostics";
  }
  for (const dlg::Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.rule == dlg::Rule::unreadable_paragraph || diagnostic.message().empty()) {
      return "an unreadable paragraph at " + std::to_string(diagnostic.range.begin);
    }
  }
  const auto tokens = [](const dlg::Snapshot& snapshot) {
    return dlg::tokens_in(snapshot, {0, snapshot.size()}, dlg::Encoding::utf16);
  };
  return tokens(edited) == tokens(fresh.snapshot()) ? "" : "the tokens";
}
