#include "core/fix/line_ids.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

#include "core/fix/safe_edits.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/odds/generator.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/conflict_marks.hpp"
#include "core/text/hash.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// With no vowel an id spells no word, and no spreadsheet takes it for a number or a date.
constexpr std::string_view id_characters = "bcdfghjkmnpqrstvwxz23456789";
constexpr std::size_t id_letters = id_characters.find('2');
constexpr std::size_t id_size = 6;

std::string id_of_number(std::uint64_t number) {
  std::string id;
  for (std::size_t choices = id_letters; id.size() < id_size; choices = id_characters.size()) {
    id += id_characters[number % choices];
    number /= choices;
  }
  return id;
}

// In `[Go]` and `[Go][]` the label also names the definition, so it is repeated for that.
std::optional<TextEdit> reference_for_label(const Line& line, Offset place) {
  const std::optional<NodeRef> jump = line.node.child(Kind::jump);
  const std::optional<NodeRef> link = jump && jump->range().contains(place) ? jump->child(Kind::link) : std::nullopt;
  if (!link || link->child(Kind::target)) {
    return std::nullopt;
  }
  const std::string_view source = link->source();
  const std::size_t closer = source.find(']', place - link->range().begin);
  const std::string label(source.substr(1, closer - 1));
  if (source.substr(closer) == "][]") {
    return insertion(link->range().end - 1, label);
  }
  return closer + 1 == source.size() ? std::optional(insertion(link->range().end, "[" + label + "]")) : std::nullopt;
}

}  // namespace

IdMaker::IdMaker(const World& world, const std::string& game_path) : world_(world) {
  world.for_each([&](const std::string& path, const Config& config, const Digest& digest) {
    if (config.game_path() == game_path) {
      for (const std::string& id : digest.line_ids) {
        holders_.try_emplace(id, paths_.size());
      }
      paths_.push_back(path);
    }
  });
}

std::string IdMaker::fresh_id(const std::string& path, std::string_view words) {
  const std::uint32_t seed = hash_of(composed(file_name(path)).append(words));
  for (std::uint32_t& draws = draws_[seed];;) {
    std::string id = id_of_number(Generator(std::uint64_t{seed} << 32 | draws++).next());
    if (holders_.try_emplace(id, npos).second) {
      return id;
    }
  }
}

TextEdit IdMaker::renewal_of(const std::string& path, NodeRef id_tag) {
  return {id_tag.child(Kind::tag_value)->value_range().value(), fresh_id(path, id_in(id_tag))};
}

bool IdMaker::is_held_earlier(const std::string& path, std::string_view id) const {
  const auto holder = holders_.find(std::string(id));
  return holder != holders_.end() && holder->second != npos && paths_[holder->second] < path &&
         world_.files.identity(paths_[holder->second]) != world_.files.identity(path);
}

IdChange IdMaker::give_ids(const std::string& path, const ScriptModel& script) {
  if (!conflict_marks(script.text.text()).empty()) {
    throw std::invalid_argument("it has a merge conflict, which must be resolved first");
  }
  IdChange result{{{path, script.text}}};
  std::vector<TextEdit>& edits = result.change.edits;
  PositionMap positions(script.text, Encoding::utf8);
  const auto give_up = [&](Range place) { result.unfit.insert(positions.position(place.begin).line + 1); };
  for (const Line& line : script.lines.all()) {
    const std::string words = plain_text(line.words(script.flow));
    const std::vector<NodeRef> passage = line.passage(script.flow);
    if (words.empty() || id_tag_in(passage)) {
      continue;
    }
    if (passage.empty()) {
      give_up(line.node.range());
      continue;
    }
    const Offset end = range_of_passage(passage).end;
    edits.push_back(insertion(end, " " + line_id_tag(fresh_id(path, words)).append(space_after_tag(line, end))));
    if (std::optional<TextEdit> reference = reference_for_label(line, end)) {
      edits.push_back(std::move(*reference));
    }
  }
  std::ranges::for_each(drop_unsafe(script.text, edits, Keep::words, world_.executor), give_up);
  const std::string start_of_id = " " + line_id_tag("");
  result.added = std::ranges::count_if(edits, [&](const TextEdit& edit) { return edit.text.starts_with(start_of_id); });

  std::unordered_set<std::string_view> seen;
  for (const ChunkRef chunk : script.text.chunks) {
    for (const NodeRef tag : chunk.nodes()) {
      if (tag.has(Flag::line_id) && (!seen.insert(id_in(tag)).second || is_held_earlier(path, id_in(tag)))) {
        edits.push_back(renewal_of(path, tag));
        ++result.renewed;
      }
    }
  }
  std::ranges::stable_sort(edits, {}, &TextEdit::range);
  return result;
}

std::string_view space_after_tag(const Line& line, Offset end) {
  const std::optional<NodeRef> jump = line.node.child(Kind::jump);
  return jump && jump->range().begin == end ? " " : "";
}

}  // namespace dlg
