#include "core/ide/rename/rename.hpp"

#include <algorithm>

#include "core/fix/writing/spelling.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/text/unicode.hpp"

namespace dlg::renaming {

TextEdit retarget(const Snapshot& snapshot, const navigation::Destination& destination, std::string_view target) {
  const Range range = *destination.written;
  const std::string before = snapshot.text(range);
  const std::string after = spell_target(target, destination.in_angle_brackets);
  const auto hash = static_cast<Offset>(std::min(before.find('#'), before.size()));
  if (hash < before.size() && after.starts_with(before.substr(0, hash + 1))) {
    return {{range.begin + hash + 1, range.end}, after.substr(hash + 1)};
  }
  if (after.ends_with(before.substr(hash))) {
    return {{range.begin, range.begin + hash}, after.substr(0, after.size() - (before.size() - hash))};
  }
  return {range, after};
}

std::string current_name(const World& world, const navigation::Mention& mention) {
  const auto* scene = std::get_if<navigation::SceneName>(&mention.subject);
  return scene != nullptr ? scene_title(world, *scene) : std::get<navigation::SharedName>(mention.subject).symbol.name;
}

std::vector<FileChange> rename(const World& world, const navigation::Mention& mention, std::string_view new_name,
                               const std::stop_token& stop) {
  new_name = trim(new_name);
  if (new_name.empty()) {
    throw Refusal("A name cannot be empty.");
  }
  if (std::ranges::any_of(new_name, [](unsigned char c) { return c < ' ' || c == 0x7F; })) {
    throw Refusal("A name must be on one line, with no tabs or control characters.");
  }
  if (first_invalid_byte(new_name)) {
    throw Refusal("The name holds half of a character. Type it again.");
  }
  return std::holds_alternative<navigation::SceneName>(mention.subject) ? rename_scene(world, mention, new_name, stop)
                                                                        : rename_symbol(world, mention, new_name, stop);
}

}  // namespace dlg::renaming
