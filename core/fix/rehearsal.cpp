#include "core/fix/rehearsal.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "core/fix/fix.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/world/source_file.hpp"

namespace dlg {
namespace {

// It ends every excerpt, so that a fence or a comment that an edit leaves open shows by swallowing it.
constexpr std::string_view last_paragraph = "End.";
// In chunks. Reading on goes by steps that double, and gives up after this one, which bounds its cost.
constexpr std::size_t longest_step = 256;

bool is_closed(const Script& part) {
  const ChunkTree& chunks = part.snapshot().chunks;
  return (*chunks.at(chunks.size() - 1)).chunk->text() == last_paragraph;
}

// Whether a chunk starts at that offset in both, and continues as many quotes and lists.
bool start_alike(const Script& before, const Script& after, Offset offset) {
  const ChunkRef was = *before.snapshot().chunks.at_offset(offset);
  const ChunkRef is = *after.snapshot().chunks.at_offset(offset);
  return was.offset == is.offset && was.chunk->continued_depth() == is.chunk->continued_depth();
}

// Whether the chunk that far from the end is the same in both, with the quotes and the list that it continues.
bool end_alike(const Script& before, const Script& after, Offset distance) {
  const auto chunk_in = [&](const Snapshot& part) { return (*part.chunks.at_offset(part.size() - distance)).chunk; };
  return *chunk_in(before.snapshot()) == *chunk_in(after.snapshot());
}

// Lines after which a chunk reads as it does in its script.
std::string lead_in(ChunkRef chunk) {
  std::string lines = chunk.offset > 0 ? "\n" : "";
  std::string margin;
  for (std::size_t depth = 0; depth < chunk.chunk->continued_depth() && chunk.node(depth).is(Kind::quote); ++depth) {
    const auto add = [&](std::string_view paragraph) {
      lines.append(margin).append(paragraph).append("\n").append(margin).append("\n");
    };
    margin += "> ";
    const auto state = chunk.node(depth).variant<QuoteState>();
    add(state == QuoteState::undecided ? "" : state == QuoteState::wrapper ? "Words." : "`if` `Key?`");
    add(state == QuoteState::after_else ? "`else`" : "");
  }
  return lines;
}

// Stands in for the definitions, wherever they are, that give a chunk's links their targets.
std::string definitions_for(ChunkRef chunk) {
  std::string lines;
  for (const NodeRef node : chunk.nodes()) {
    std::string_view source = node.source();
    if ((node.is(Kind::link) || node.is(Kind::image)) && source.ends_with(']')) {
      source.remove_suffix(source.ends_with("[]") ? 2 : 0);
      lines.append(source.substr(source.rfind('['))).append(": <").append(node.value()).append(">\n");
    }
  }
  return lines;
}

bool is_answered_elsewhere(const Script& part, const Diagnostic& found, const ScriptIndex& whole) {
  if (found.rule != Rule::unknown_scene && found.rule != Rule::nameless_id) {
    return false;
  }
  return std::ranges::any_of(part.snapshot().path_at(found.range.begin), [&](NodeRef node) {
    if (node.is(Kind::prefix)) {
      const auto* member = whole.speakers().cast().binding(identity_in(node), script_end).member;
      return member != nullptr && member->identity.name;
    }
    return node.is(Kind::jump) && whole.scenes().find(split_target(node.value()).anchor);
  });
}

std::map<Rule, std::size_t> tally(const Script& part, const ScriptIndex* whole) {
  std::map<Rule, std::size_t> counts;
  for (const Diagnostic& found : part.diagnostics()) {
    counts[found.rule] += whole != nullptr && is_answered_elsewhere(part, found, *whole) ? 0 : 1;
  }
  return counts;
}

// Whether `one` has a scene that `other` lacks and that the table names.
bool has_own_scene_among(const Script& one, const Script& other, const NameTable& table) {
  return std::ranges::any_of(one.index().scenes().headings(), [&](const auto& scene) {
    return !other.index().scenes().find(scene.first) && table.contains(scene.first);
  });
}

// Whether a scene that jumps reach is gone, or a new one has the anchor of another.
bool upsets_scenes(const Script& before, const Script& after, const SceneTable& whole) {
  return has_own_scene_among(before, after, whole.jumps()) || has_own_scene_among(after, before, whole.headings());
}

// A name and an id that have both spoken alone can no longer be joined. Whether the script joins them only after
// `place`, and the other of the two has spoken by then.
bool would_part(const Cast& cast, const Identity& alone, Place place) {
  const Cast::Member* member = cast.binding(alone, script_end).member;
  if (member == nullptr) {
    return false;
  }
  const Place own = alone.name ? member->named_at : member->identified_at;
  const Place other = alone.name ? member->identified_at : member->named_at;
  return place < own && other < own;
}

// Whether a new prefix, at `place` or after it, may clash with one outside the excerpt.
bool upsets_speakers(const SpeakerTable& before, const SpeakerTable& after, const SpeakerTable& whole, Place place) {
  const auto name_clashes = [&](const auto& entry) {
    return !before.bare_names().contains(entry.first) && would_part(whole.cast(), {entry.first}, place);
  };
  const auto id_clashes = [&](const auto& entry) {
    const Identity& written = entry.first;
    // Whether a new pair of name and id binds depends on every prefix before it, so one is trusted only if it is known.
    return written.name ? !whole.with_ids().contains(written)
                        : !before.with_ids().contains(written) && would_part(whole.cast(), written, place);
  };
  const std::optional<Identity>& own = after.default_speaker();
  const std::optional<Identity>& other = whole.default_speaker();
  const bool default_clashes =
      own && other && own != other && own != before.default_speaker() && other != before.default_speaker();
  return default_clashes || std::ranges::any_of(after.bare_names(), name_clashes) ||
         std::ranges::any_of(after.with_ids(), id_clashes);
}

}  // namespace

// The chunks from `first` to `last` and one more at each side, as a script of their own, before and after the edits.
struct Rehearsal::Excerpt {
  Excerpt(const Snapshot& snapshot, std::span<const TextEdit> edits, std::size_t first, std::size_t last) {
    const ChunkTree& chunks = snapshot.chunks;
    const auto above = chunks.at(first > 0 ? first - 1 : 0);
    const ChunkRef below = *chunks.at(last + 1);
    std::string closing = "\n\n";
    for (auto cursor = above; !cursor.at_end() && cursor.index() <= last + 1; ++cursor) {
      closing += definitions_for(*cursor);
    }
    closing.append("\n").append(last_paragraph);

    const Range range{(*above).offset, below.range().end};
    const std::string lead = lead_in(*above);
    before = lead + snapshot.text(range) + closing;
    std::vector<TextEdit> moved(edits.begin(), edits.end());
    for (TextEdit& edit : moved) {
      edit.range = edit.range - range.begin + length(lead);
    }
    after = apply_edits(before, moved);
    start = {(*chunks.at(first)).label};
    if (first > 0) {
      head = length(lead) + (*above).range().size();
    }
    if (last + 2 < chunks.size()) {
      tail = below.range().size() + length(closing);
    }
  }

  std::string before;
  std::string after;
  Place start;
  // The sizes of what comes before `first` and after `last`. Nothing at an end where the script has no more.
  std::optional<Offset> head;
  std::optional<Offset> tail;
};

Rehearsal::Rehearsal(const Snapshot& snapshot, std::span<const TextEdit> edits, Range also, Reach reach)
    : Rehearsal(widened(snapshot, edits, also, reach)) {}

Rehearsal::Rehearsal(const Excerpt& excerpt, const Config& config)
    : before_(excerpt.before, config),
      after_(excerpt.after, config),
      start_(excerpt.start),
      holds_at_start_(!excerpt.head || start_alike(before_, after_, *excerpt.head)),
      holds_at_end_(!excerpt.tail || end_alike(before_, after_, *excerpt.tail)) {}

// An edit can join its block to the one before or after, and so change how all of that one reads.
Rehearsal Rehearsal::widened(const Snapshot& snapshot, std::span<const TextEdit> edits, Range also, Reach reach) {
  const ChunkTree& chunks = snapshot.chunks;
  const Range range = reach == Reach::script ? Range{0, snapshot.size()}
                                             : Range{std::min(also.begin, edits.front().range.begin),
                                                     std::max(also.end, edits.back().range.end)};
  const auto continues_block = [&](std::size_t index) {
    return reach == Reach::block && index < chunks.size() && (*chunks.at(index)).chunk->continued_depth() > 0;
  };
  std::size_t first = chunks.at_offset(range.begin).index();
  std::size_t last = chunks.at_offset(range.end).index();
  for (std::size_t step = 1;; step *= 2) {
    while (continues_block(first)) {
      --first;
    }
    while (continues_block(last + 1)) {
      ++last;
    }
    Rehearsal rehearsal(Excerpt(snapshot, edits, first, last), snapshot.config);
    if ((rehearsal.holds_at_start_ && rehearsal.holds_at_end_) || rehearsal.changes_closing() || step > longest_step) {
      return rehearsal;
    }
    first -= rehearsal.holds_at_start_ ? 0 : std::min(first, step);
    last += rehearsal.holds_at_end_ ? 0 : step;
  }
}

bool Rehearsal::changes_closing() const { return is_closed(before_) != is_closed(after_); }

bool Rehearsal::adds_errors(const ScriptIndex* whole) const {
  if (!holds_at_start_ || !holds_at_end_ || changes_closing()) {
    return true;
  }
  if (whole != nullptr &&
      (upsets_scenes(before_, after_, whole->scenes()) ||
       upsets_speakers(before_.index().speakers(), after_.index().speakers(), whole->speakers(), start_))) {
    return true;
  }
  std::map<Rule, std::size_t> before = tally(before_, whole);
  return std::ranges::any_of(tally(after_, whole), [&](const auto& entry) {
    return info(entry.first).severity == Severity::error && entry.second > before[entry.first];
  });
}

bool Rehearsal::lessens(Rule rule, const ScriptIndex* whole) const {
  return tally(after_, whole)[rule] < tally(before_, whole)[rule];
}

bool Rehearsal::keeps_blocks() const {
  const auto shape = [](const Snapshot& part) { return block_shape(part, {0, part.size()}); };
  return shape(before_.snapshot()) == shape(after_.snapshot());
}

std::string block_shape(const Snapshot& snapshot, Range range) {
  std::string shape;
  for (auto cursor = snapshot.chunks.at_offset(range.begin); !cursor.at_end() && (*cursor).offset < range.end;
       ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      if (node.kind() > Kind::line || node.is(Kind::heading) || node.has(Flag::continued) ||
          !range.contains(node.range().begin)) {
        continue;
      }
      shape += static_cast<char>('a' + static_cast<int>(node.kind()));
      shape += node.child(Kind::guard) ? "?" : "";
      if (node.is(Kind::option)) {
        shape += std::to_string(std::ranges::count(node.descendants(), Kind::line, &NodeRef::kind));
      }
    }
  }
  return shape;
}

}  // namespace dlg
