#include "core/fix/foreign/new_entries.hpp"
#include "core/fix/writing/settings_change.hpp"

namespace dlg {

NewEntries::NewEntries(const FixContext& context, std::span<const ForeignParagraph> paragraphs)
    : game_(*context.snapshot.config.editor->game),
      types_(variable_types(game_, paragraphs)),
      change_(SettingsChange::begin(context)) {
  taken_.insert(game_.written().listed_keys.begin(), game_.written().listed_keys.end());
  for (const auto& [name, entry] : game_.written().commands) {
    taken_.insert(name);
  }
  const auto take_names = [&](const std::string& /*path*/, const Config& /*config*/, const Digest& digest) {
    for (const Digest::Name& name : digest.names) {
      if (name.symbol.kind >= SymbolKind::key) {
        taken_.insert(name.symbol.name);
      }
    }
  };
  take_names(context.path, {}, digest_of(context.snapshot, Encoding::utf8));
  context.world.for_each(take_names);
}

std::string NewEntries::free_name(const std::string& name) const {
  std::string candidate = name;
  for (std::size_t number = 2; !is_free(candidate) || !is_free("Can" + candidate); ++number) {
    candidate = name + std::to_string(number);
  }
  return candidate;
}

void NewEntries::add_flag(const std::string& name) {
  note_need(name, "?");
  if (change_) {
    change_->editor.add_variable(name, VariableType::yesno, "true");
  }
}

void NewEntries::add_key(const std::string& name, const std::string& test) {
  note_need(name, "?");
  if (change_) {
    change_->editor.add_key(name, test);
  }
}

void NewEntries::add_command(const std::string& name, const std::string& rule) {
  note_need(name, "()");
  if (change_) {
    change_->editor.add_command(name, rule);
  }
}

void NewEntries::add_variables_of(const CommandSyntax& rule) {
  for (const std::string& name : variables_in(rule)) {
    if (change_ && !game_.written().has_key(name) && added_variables_.insert(name).second) {
      change_->editor.add_variable(name, types_.at(name));
    }
  }
}

bool NewEntries::write(Fix& fix) const {
  if (needs_.empty()) {
    return true;
  }
  const std::optional<FileChange> file = change_ ? change_->finish() : std::nullopt;
  if (file) {
    fix.other_files.push_back(*file);
  }
  return file.has_value();
}

void NewEntries::note_need(const std::string& name, const char* mark) {
  taken_.insert(name);
  needs_.push_back(name + mark);
}

}  // namespace dlg
