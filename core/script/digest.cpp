#include "core/script/digest.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {

const Digest::Name* Digest::find(const Symbol& symbol) const {
  const auto found = std::ranges::lower_bound(names, symbol, {}, &Name::symbol);
  return found != names.end() && found->symbol == symbol ? &*found : nullptr;
}

Digest digest_of(const Snapshot& snapshot, Encoding encoding) {
  Digest digest;
  PositionMap positions(snapshot, encoding);
  std::set<Digest::Link> links;
  std::map<std::pair<SymbolKind, std::string_view>, Digest::Name> names;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (const std::optional<SymbolKind> kind = symbol_kind(node)) {
        Digest::Name& name = names[{*kind, node.value()}];
        if (name.uses++ == 0) {
          name.symbol = {*kind, std::string(node.value())};
          name.arguments = node.is(Kind::command) ? node.node().descendants : 0;
        }
        name.conditions += node.is(Kind::guard) || node.is(Kind::stray_condition) ? 1 : 0;
      } else if (node.is(Kind::heading) && node.has(Flag::scene) && !node.value().empty()) {
        digest.scenes.push_back(
            {std::string(node.value()), plain_text(node.children()), positions.positions(node.range())});
      } else if (node.has(Flag::line_id)) {
        digest.line_ids.emplace_back(id_in(node));
      } else if (node.is(Kind::jump)) {
        if (const Target target = split_target(node.value()); !target.file.empty()) {
          links.insert({std::string(target.file), std::string(target.anchor)});
        }
      }
    }
  }
  digest.links.assign(links.begin(), links.end());
  digest.names.reserve(names.size());
  for (auto& [key, name] : names) {
    digest.names.push_back(std::move(name));
  }
  return digest;
}

}  // namespace dlg
