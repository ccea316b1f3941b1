#include "core/fix/refactor/refactorings.hpp"

#include <algorithm>

#include "core/fix/refactor/extract_scene.hpp"
#include "core/fix/rehearsal.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/weights.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

constexpr Offset most_bytes_unasked = 32768;

Range whole_list(const Snapshot& snapshot, NodeRef list) {
  if (&list.node() != list.owner().chunk->outer_list()) {
    return list.range();
  }
  const auto start = snapshot.chunks.list_start(snapshot.chunks.at_label(list.owner().label));
  const auto after = snapshot.chunks.seek(&Totals::openers, start.before().openers + 1);
  return {(*start).offset,
          after.index() > start.index() && !(*after).chunk->continues_list() ? (*after).offset : snapshot.size()};
}

void add_for_list(const Snapshot& snapshot, const Choice& choice, std::vector<Refactoring>& found) {
  const auto add = [&](RefactoringKind kind, std::string title, std::vector<TextEdit> edits) {
    if (edits.empty()) {
      return;
    }
    const Rehearsal rehearsal(snapshot, edits,
                              {choice.options.front().option.range().begin, choice.options.back().option.range().end},
                              Reach::chunks);
    if (rehearsal.keeps_blocks() && !rehearsal.adds_errors()) {
      found.push_back({kind, {std::move(title), std::move(edits)}});
    }
  };
  if (!choice.is_random) {
    if (choice.options.size() > 1) {
      add(RefactoringKind::to_random, "Turn the menu into a random choice", even_weights(snapshot, choice));
    }
    return;
  }
  std::vector<TextEdit> removals;
  for (const OptionHead& head : choice.options) {
    if (head.weight) {
      removals.push_back(remove_weight(snapshot, head));
    }
  }
  add(RefactoringKind::to_menu, "Turn the random choice into a menu", std::move(removals));
  if (choice.options.size() > 1) {
    add(RefactoringKind::even_odds, "Give every option even odds", even_weights(snapshot, choice));
  }
  add(RefactoringKind::write_autos, "Write each `%` as its number", autos_written_out(snapshot, choice));
}

}  // namespace

std::vector<Refactoring> refactorings_at(const Snapshot& snapshot, Offset offset, Trigger trigger) {
  // The cursor may be in the margin before a bullet, or in the blanks after the text.
  const Range line = line_around(snapshot, offset);
  const std::string text = snapshot.text(line);
  if (const std::size_t first = text.find_first_not_of(" \t>"); first != std::string::npos) {
    offset = std::clamp<Offset>(offset, line.begin + first, line.begin + text.find_last_not_of(" \t"));
  }
  const std::vector<NodeRef> path = snapshot.path_at(offset);
  const auto option = std::find_if(path.rbegin(), path.rend(), [](NodeRef node) { return node.is(Kind::option); });
  const bool is_asked = trigger == Trigger::asked;
  std::vector<Refactoring> found;
  if (option == path.rend() || (!is_asked && option->range().begin < line.begin)) {
    return found;
  }
  if (const NodeRef list = *std::next(option); is_asked || whole_list(snapshot, list).size() <= most_bytes_unasked) {
    add_for_list(snapshot, Choice(options_of(snapshot, list)), found);
  }
  if (is_asked || snapshot.size() <= most_bytes_unasked) {
    if (std::optional<Fix> extraction = extract_scene(snapshot, *option)) {
      found.push_back({RefactoringKind::extract_scene, std::move(*extraction)});
    }
  }
  return found;
}

}  // namespace dlg
