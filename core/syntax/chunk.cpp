#include "core/syntax/chunk.hpp"

#include <algorithm>

namespace dlg {

std::span<const Diagnostic> Chunk::diagnostics() const {
  return extras ? extras->diagnostics : std::span<const Diagnostic>();
}

std::span<const markdown::Definition> Chunk::definitions() const {
  return extras ? extras->definitions : std::span<const markdown::Definition>();
}

std::span<const Suspect> Chunk::suspects() const { return extras ? extras->suspects : std::span<const Suspect>(); }

Chunk::Extras& Chunk::ensure_extras() {
  if (!extras) {
    extras = std::make_unique<Extras>();
  }
  return *extras;
}

std::size_t Chunk::continued_depth() const {
  const auto is_continued = [](const Node& node) { return node.has(Flag::continued) && node.kind != Kind::ignored; };
  return std::ranges::find_if_not(nodes, is_continued) - nodes.begin();
}

const Node* Chunk::outer_list() const {
  const auto block = std::ranges::find_if(nodes, [](const Node& node) { return node.kind != Kind::quote; });
  return block != nodes.end() && block->kind == Kind::list ? &*block : nullptr;
}

bool Chunk::continues_list() const {
  const Node* list = outer_list();
  return list != nullptr && list->has(Flag::continued);
}

bool Chunk::operator==(const Chunk& other) const {
  return size == other.size && storage == other.storage && nodes == other.nodes &&
         follows_definitions == other.follows_definitions && std::ranges::equal(diagnostics(), other.diagnostics()) &&
         std::ranges::equal(definitions(), other.definitions()) && std::ranges::equal(suspects(), other.suspects());
}

bool same_summary(const Chunk& a, const Chunk& b) {
  return std::ranges::equal(a.nodes, b.nodes, [&](const Node& x, const Node& y) {
    return x.kind == y.kind && x.variant == y.variant && x.flags == y.flags && x.descendants == y.descendants &&
           (x.kind == Kind::text || a.value(x) == b.value(y));
  });
}

}  // namespace dlg
