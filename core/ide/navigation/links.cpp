#include "core/ide/navigation/links.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/check/script.hpp"
#include "core/syntax/grammar.hpp"
#include "core/world/paths.hpp"

namespace dlg::navigation {
namespace {

bool is_angled(ChunkRef chunk, Range written) { return chunk.chunk->text()[written.begin - chunk.offset - 1] == '<'; }

// Only the parser knows every entity, so it is given the target in a link.
std::string decoded(std::string_view written, bool in_angle_brackets) {
  std::string target(written);
  if (target.find_first_of("\\&") == std::string::npos) {
    return target;
  }
  const Script link(in_angle_brackets ? "[a](<" + target + ">)" : "[a](" + target + ")");
  for (const NodeRef node : (*link.snapshot().chunks.begin()).nodes()) {
    if (node.is(Kind::link)) {
      return std::string(node.value());
    }
  }
  return target;
}

Destination of_link(NodeRef link, Range whole) {
  Destination destination{std::string(link.value()), whole};
  if (const std::optional<NodeRef> target = link.child(Kind::target)) {
    destination.written = target->range();
    destination.in_angle_brackets = is_angled(link.owner(), target->range());
  }
  return destination;
}

Destination of_definition(ChunkRef chunk, const markdown::Definition& definition) {
  const Range written = definition.target + chunk.offset;
  const bool angled = is_angled(chunk, written);
  return {decoded(slice(chunk.chunk->text(), definition.target), angled), definition.range + chunk.offset, written,
          angled};
}

// Not an address, an absolute path or nothing at all.
bool is_relative(const Destination& destination) {
  const Target target = split_target(destination.target);
  const std::string_view first_part = target.file.substr(0, target.file.find('/'));
  return target.file.empty() ? !target.anchor.empty()
                             : !first_part.empty() && first_part.find(':') == std::string_view::npos;
}

}  // namespace

std::vector<Destination> all_destinations_in(const Snapshot& snapshot) {
  std::vector<Destination> destinations;
  std::set<std::string_view> jumped_to;
  for (const ChunkRef chunk : snapshot.chunks) {
    std::optional<NodeRef> jump;
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::jump)) {
        jump = node;
        jumped_to.insert(node.value());
      } else if (node.is(Kind::link)) {
        destinations.push_back(of_link(node, {jump.value_or(node).range().begin, node.range().end}));
        jump.reset();
      } else if (node.is(Kind::image)) {
        destinations.push_back(of_link(node, node.range()));
      }
    }
    for (const markdown::Definition& definition : chunk.chunk->definitions()) {
      destinations.push_back(of_definition(chunk, definition));
    }
  }
  std::erase_if(destinations, std::not_fn(is_relative));
  for (Destination& destination : destinations) {
    const std::string_view file = split_target(destination.target).file;
    destination.leads_to_script = file.empty() || names_script(file) || jumped_to.contains(destination.target);
  }
  std::ranges::sort(destinations, {}, &Destination::whole);
  return destinations;
}

std::vector<Destination> destinations_in(const Snapshot& snapshot) {
  std::vector<Destination> destinations = all_destinations_in(snapshot);
  std::erase_if(destinations, std::not_fn(&Destination::leads_to_script));
  return destinations;
}

std::string path_named(const std::string& path, std::string_view file) {
  return file.empty() ? path : resolve_path(path, file);
}

}  // namespace dlg::navigation
