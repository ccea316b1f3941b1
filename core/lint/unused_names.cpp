#include "core/lint/unused_names.hpp"

#include <algorithm>

#include "core/game/game.hpp"
#include "core/game/name_pattern.hpp"

namespace dlg {
namespace {

class Uses {
 public:
  explicit Uses(const Description& description) : description_(description) {}

  bool has(const GameEntry* entry) const { return used_.contains(entry); }

  void add_command(std::string_view name) {
    for (const auto& [written, entry] : holes_in(name).empty() ? Description::Entries() : description_.commands) {
      add(NameForm(name).filler_in(written) ? &description_.commands.at(written) : nullptr);
    }
    const auto found = description_.commands.find(name);
    add(found != description_.commands.end() ? &found->second : nullptr);
  }

  // The arguments are not known here, so a name with a hole uses all that it could be.
  void add_key(std::string_view name) {
    add(description_.entry_for(name));
    if (holes_in(name).empty() || !patterns_.emplace(name).second) {
      return;
    }
    const NameForm form(name);
    for (const auto& [written, entry] : description_.keys) {
      if (names_family(written) ? form.overlaps(NameForm(written)) : form.filler_in(written).has_value()) {
        add(&entry);
      }
    }
  }

  void follow() {
    while (!ahead_.empty()) {
      const GameEntry& entry = *ahead_.back();
      ahead_.pop_back();
      entry.syntax.for_each_term([&](const Term& term) {
        if (term.op == Operation::available) {
          add_command(term.parts[0].text);
        } else if (term.kind == Term::Kind::word &&
                   (term.has_game_prefix || std::ranges::count(entry.parameters, term.text, &Parameter::name) == 0)) {
          add_key(term.text);
        }
      });
    }
  }

 private:
  void add(const GameEntry* entry) {
    if (entry != nullptr && used_.insert(entry).second) {
      ahead_.push_back(entry);
    }
  }

  const Description& description_;
  std::set<const GameEntry*> used_;
  std::set<std::string, std::less<>> patterns_;
  std::vector<const GameEntry*> ahead_;
};

}  // namespace

std::vector<Diagnostic> unused_names(const World& world, const EditorSettings& settings) {
  const Description& description = settings.game->written();
  Uses uses(description);
  bool has_script = false;
  for (const auto& [path, script] : *world.indexed) {
    has_script = has_script || script.config.editor->path == settings.path;
    for (const Digest::Name& name :
         script.config.editor->path == settings.path ? script.digest->names : std::span<const Digest::Name>()) {
      if (name.symbol.kind == SymbolKind::key) {
        uses.add_key(name.symbol.name);
      } else if (name.symbol.kind == SymbolKind::command || name.symbol.kind == SymbolKind::default_command) {
        uses.add_command(name.symbol.name);
      }
    }
  }
  std::ranges::for_each(settings.expectations, [&](const Expectation& each) { uses.add_key(each.key); });
  uses.follow();
  // What a script or a rule that cannot be read uses is not known.
  const auto is_sound = [](const auto& entry) { return entry.second.is_sound; };
  const auto is_under_it = [&](const std::string& path) {
    return world.files.config(path).editor->path == settings.path;
  };
  std::vector<Diagnostic> found;
  if (!has_script || !std::ranges::all_of(description.keys, is_sound) ||
      !std::ranges::all_of(description.commands, is_sound) ||
      std::ranges::any_of(world.indexed->unreadable, is_under_it)) {
    return found;
  }
  for (const Mention& mention : description.mentions) {
    if (mention.is_definition && mention.family.empty() &&
        !uses.has(&(mention.is_command ? description.commands : description.keys).at(mention.name))) {
      found.push_back({Rule::unused_name, mention.range, {in_quotes(mention.name)}});
    }
  }
  return found;
}

}  // namespace dlg
