#include "core/ide/rename/rename.hpp"

#include <algorithm>

#include "core/config/settings_editor.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/game/name_pattern.hpp"
#include "core/ide/navigation/settings_names.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"

namespace dlg::renaming {
namespace {

// There is no telling whether such a script of the same game has the name.
void refuse_unreadable_scripts(const World& world, const navigation::Mention& mention) {
  const auto* shared = std::get_if<navigation::SharedName>(&mention.subject);
  for (const std::string& path : world.indexed->unreadable) {
    const Config config = world.files.config(path);
    const bool is_in_scope = shared != nullptr
                                 ? navigation::settings_path_for(shared->symbol.kind, config) == shared->settings
                                 : config.editor->path == world.files.config(mention.file.path).editor->path;
    if (is_in_scope && !world.open.contains(path)) {
      throw Refusal(relative_path(mention.file.path, path) +
                    " cannot be read, so its uses of the name could not follow. Mend it first: it may not be UTF-8.");
    }
  }
}

}  // namespace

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

std::optional<FileChange> change_of_places(const World& world, const std::string& settings_path,
                                           const Respell& respell) {
  // The configuration keeps the last text that made sense, which may not be the file's.
  const auto settings =
      read_editor_settings(settings_path, settings_path.empty() ? "" : world.files.read(settings_path).value_or(""))
          .settings;
  if (!settings) {
    return std::nullopt;
  }
  FileChange change{{settings_path, settings->text}};
  if (const auto start = settings->start ? respell(settings->start->file, "") : std::nullopt) {
    change.edits.push_back({settings->start->range, toml_string(*start)});
  }
  for (const Expectation& expectation : settings->expectations) {
    if (const auto place = std::apply(respell, split_place(expectation.place))) {
      change.edits.push_back({expectation.place_range, toml_string(*place)});
    }
  }
  std::ranges::sort(change.edits, {}, &TextEdit::range);
  return change.edits.empty() ? std::nullopt : std::optional(std::move(change));
}

std::string current_name(const World& world, const navigation::Mention& mention) {
  if (const auto* scene = std::get_if<navigation::SceneName>(&mention.subject)) {
    return scene_title(world, *scene);
  }
  const auto& name = std::get<navigation::SharedName>(mention.subject);
  return name.pattern.empty() ? name.symbol.name : std::string(*NameForm(name.pattern).filler_in(name.symbol.name));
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
  refuse_unreadable_scripts(world, mention);
  return std::holds_alternative<navigation::SceneName>(mention.subject) ? rename_scene(world, mention, new_name, stop)
                                                                        : rename_symbol(world, mention, new_name, stop);
}

}  // namespace dlg::renaming
