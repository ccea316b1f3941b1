#include "core/syntax/chunk_writer.hpp"

#include <functional>

namespace dlg {
namespace {

// Enough for most chunks, which give back the spare room at the end.
constexpr std::size_t usual_nodes = 16;

bool lies_in(std::string_view whole, std::string_view part) {
  const std::less_equal<> not_after;
  return not_after(whole.data(), part.data()) && not_after(part.data() + part.size(), whole.data() + whole.size());
}

}  // namespace

ChunkWriter::ChunkWriter(std::string_view window, Range range, std::string_view lead, const CompilerSettings& settings)
    : window_(window), range_(range), lead_size_(length(lead)), settings_(settings) {
  chunk_.storage = slice(window, range);
  chunk_.storage.insert(0, lead);
  chunk_.size = length(chunk_.storage);
  chunk_.nodes.reserve(usual_nodes);
}

bool ChunkWriter::is_in_window(std::string_view part) const { return lies_in(slice(window_, range_), part); }

std::size_t ChunkWriter::add(Kind kind, Range range, std::string_view value) {
  chunk_.nodes.push_back({.range = local(range), .kind = kind});
  if (value.data() != nullptr) {
    set_value(chunk_.nodes.size() - 1, value);
  }
  return chunk_.nodes.size() - 1;
}

void ChunkWriter::close(std::size_t index) {
  chunk_.nodes[index].descendants = static_cast<std::uint32_t>(chunk_.nodes.size() - index - 1);
}

void ChunkWriter::set_value(std::size_t index, std::string_view value) {
  if (is_in_window(value)) {
    chunk_.nodes[index].value = local(range_of(value));
  } else {
    chunk_.nodes[index].value = Range{0, length(value)} + length(chunk_.storage);
    chunk_.storage += value;
  }
}

void ChunkWriter::set_flag(std::size_t index, Flag flag, bool on) {
  if (on) {
    chunk_.nodes[index].set(flag);
  }
}

void ChunkWriter::report(Diagnostic diagnostic) {
  diagnostic.range = local(diagnostic.range);
  chunk_.ensure_extras().diagnostics.push_back(std::move(diagnostic));
}

void ChunkWriter::define(markdown::Definition definition) {
  definition.range = local(definition.range);
  definition.target = local(definition.target);
  chunk_.ensure_extras().definitions.push_back(std::move(definition));
}

Chunk ChunkWriter::finish() && {
  chunk_.nodes.shrink_to_fit();
  chunk_.storage.shrink_to_fit();
  return std::move(chunk_);
}

}  // namespace dlg
