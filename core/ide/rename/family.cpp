// Renaming where names have holes. One argument can name several variables, and these then change together.

#include <algorithm>

#include "core/game/game_builder.hpp"
#include "core/game/name_pattern.hpp"
#include "core/ide/navigation/formed_names.hpp"
#include "core/ide/navigation/scope.hpp"
#include "core/ide/navigation/settings_names.hpp"
#include "core/ide/rename/spelling.hpp"
#include "core/ide/rename/steps.hpp"

namespace dlg::renaming {
namespace {

// Sets of patterns that are filled by one and the same text.
std::vector<std::vector<std::string>> linked_patterns(const Description& description) {
  std::vector<std::vector<std::string>> sets;
  for (const Description::Entries* entries : {&description.keys, &description.commands}) {
    for (const auto& [name, entry] : *entries) {
      for (const Parameter& parameter : entry.parameters) {
        sets.emplace_back(entries == &description.keys ? 1 : 0, name);
        std::ranges::transform(parameter.forms, std::back_inserter(sets.back()), &Parameter::Form::pattern);
      }
    }
  }
  return sets;
}

// What each name and pattern becomes.
class Renaming {
 public:
  Renaming(const Description& description, const std::string& from, const std::string& to) : description_(description) {
    if (!names_family(from)) {
      follow(from, to);
      return;
    }
    const auto family =
        std::ranges::find(description.families, NameForm(from), [](const std::string& name) { return NameForm(name); });
    if (family == description.families.end()) {
      throw Refusal(in_quotes(from) + " stands for several entries. Rename each of them by itself.");
    }
    if (holes_in(to) != holes_in(from)) {
      throw Refusal("The new name of a family needs the same hole, {" + excerpt(holes_in(from).front()) +
                    "}, and no other.");
    }
    family_ = *family;
    new_family_ = to;
  }

  std::string operator()(std::string_view name) const {
    const GameEntry* entry = description_.entry_for(name);
    if (!family_.empty() &&
        (names_family(name) ? NameForm(name) == NameForm(family_) : entry != nullptr && entry->name == family_)) {
      return fill_holes(new_family_, *NameForm(family_).filler_in(name));
    }
    const auto renamed = names_.find(name);
    return renamed != names_.end() ? renamed->second : std::string(name);
  }

  // What must fill the pattern from now on, for it to give that name still.
  std::string filler_for(std::string_view pattern, std::string_view name) const {
    const std::string new_pattern = (*this)(pattern);
    const std::string new_name = (*this)(name);
    const std::optional<std::string_view> filler = NameForm(new_pattern).filler_in(new_name);
    if (!filler) {
      throw Refusal(in_quotes(name) + " is named through " + in_quotes(pattern) + ", which " + in_quotes(new_name) +
                    " does not fit. Keep that form, or rename the whole family at its entry.");
    }
    return std::string(*filler);
  }

 private:
  void follow(const std::string& from, const std::string& to) {
    names_.emplace(from, to);
    const std::vector<std::vector<std::string>> linked = linked_patterns(description_);
    // Each set is followed once, since a hole that is a whole name would fit every name made from it, without end.
    std::vector<bool> is_followed(linked.size());
    for (std::size_t known = 0; std::exchange(known, names_.size()) != names_.size();) {
      for (std::size_t set = 0; set < linked.size(); ++set) {
        is_followed[set] = is_followed[set] || follow_set(linked[set]);
      }
    }
  }

  bool follow_set(const std::vector<std::string>& patterns) {
    for (const auto& [from, to] : names_) {
      for (const std::string& pattern : patterns) {
        const std::optional<std::string_view> before = NameForm(pattern).filler_in(from);
        const std::optional<std::string_view> after = NameForm(pattern).filler_in(to);
        const auto has_entry = [&](const std::string& other) {
          return description_.has_key(fill_holes(other, *before));
        };
        if (before && after && std::ranges::all_of(patterns, has_entry)) {
          for (const std::string& other : patterns) {
            names_.emplace(fill_holes(other, *before), fill_holes(other, *after));
          }
          return true;
        }
      }
    }
    return false;
  }

  const Description& description_;
  std::map<std::string, std::string, std::less<>> names_;
  std::string family_;
  std::string new_family_;
};

// The meanings of keys and calls, with variables numbered as they come. So a rename that is right changes none.
class Meanings {
 public:
  explicit Meanings(const Game& described) : builder_(described, texts_) {}

  std::optional<Expression> of_key(std::string_view name) {
    builder_.add_key(name);
    const std::optional<Key> meaning = builder_.game().meaning_of(name);
    return meaning ? std::optional(meaning->expression) : std::nullopt;
  }

  std::optional<Call> of_call(std::string_view name, const std::vector<std::string_view>& arguments) {
    const GameEntry* command = builder_.description().find_command(name);
    return command != nullptr ? builder_.bind(*command, arguments).call : std::nullopt;
  }

  bool has_rules_of(const Meanings& other) const {
    const Game& game = builder_.game();
    return game.has_rules_of(other.builder_.game()) && starting_state(game) == starting_state(other.builder_.game());
  }

 private:
  Texts texts_;
  GameBuilder builder_;
};

[[noreturn]] void refuse_meaning(std::string_view what) {
  throw Refusal("With that name, " + in_quotes(what) + " would no longer mean what it does. The name may be taken.");
}

FileChange change_settings(const navigation::SettingsNames& settings, const std::string& path,
                           const Renaming& renamed) {
  FileChange change{{path, settings.text}};
  for (const navigation::SettingsName& entry : settings.names) {
    const std::string& name = entry.symbol.name;
    if (entry.symbol.kind != SymbolKind::key || renamed(name) == name) {
      continue;
    }
    if (entry.family.empty()) {
      change.edits.push_back(respell(settings.text, entry, renamed(name)));
    } else if (const std::string member = renamed.filler_for(entry.family, name);
               fill_holes(entry.family, member) != name) {
      change.edits.push_back(respell(settings.text, entry, member));
    }
  }
  return change;
}

FileChange change_script(const std::string& path, const Snapshot& snapshot, const Game& game, const Renaming& renamed) {
  FileChange change{{path, snapshot}};
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (symbol_kind(node) == SymbolKind::key && renamed(node.value()) != node.value()) {
        change.edits.push_back(respell(node, renamed(node.value())));
      }
      for (const auto& [argument, name, pattern] : navigation::names_formed_by(node, game)) {
        const TextEdit edit{*argument.value_range(), renamed.filler_for(pattern, name)};
        if (edit.text != argument.value() && (change.edits.empty() || change.edits.back().range != edit.range)) {
          change.edits.push_back(edit);
        }
      }
    }
  }
  return change;
}

std::vector<NodeRef> keys_and_calls(const Snapshot& snapshot) {
  std::vector<NodeRef> uses;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::command) || symbol_kind(node) == SymbolKind::key) {
        uses.push_back(node);
      }
    }
  }
  return uses;
}

void compare_scripts(const Snapshot& script, const Snapshot& edited, Meanings& before, Meanings& after) {
  const std::vector<NodeRef> old_uses = keys_and_calls(script);
  const std::vector<NodeRef> new_uses = keys_and_calls(edited);
  for (std::size_t i = 0; i < old_uses.size(); ++i) {
    const NodeRef use = old_uses[i];
    if (old_uses.size() != new_uses.size() ||
        (use.is(Kind::command)
             ? before.of_call(use.value(), arguments_of(use)) != after.of_call(use.value(), arguments_of(new_uses[i]))
             : before.of_key(use.value()) != after.of_key(new_uses[i].value()))) {
      refuse_meaning(use.value());
    }
  }
}

}  // namespace

bool has_holes(const Description& description) {
  return !description.families.empty() || std::ranges::any_of(description.mentions, [](const Mention& mention) {
    return !mention.is_command && !holes_in(mention.name).empty();
  });
}

std::vector<FileChange> rename_among_families(const World& world, const navigation::SharedName& old_name,
                                              const navigation::SettingsNames& settings, std::string_view typed,
                                              const std::stop_token& stop) {
  const Game& game = *settings.game;
  std::string name = checked_name(SymbolKind::key, typed);
  if (!old_name.pattern.empty()) {
    name = fill_holes(old_name.pattern, NameForm(old_name.pattern).filler_in(name).value_or(name));
  }
  if (!settings.unread_rules.empty()) {
    throw Refusal("The rule " + in_quotes(settings.unread_rules[0]) +
                  " has a mistake, so its names cannot follow. Mend it first.");
  }
  const Renaming renamed(game.written(), old_name.symbol.name, name);
  std::vector<FileChange> changes{change_settings(settings, old_name.settings, renamed)};
  const auto edited = navigation::names_in_settings(old_name.settings, apply_edits(settings.text, changes[0].edits));
  if (edited.is_broken) {
    throw Refusal("dialogue-lsp.toml already has a key called " + in_quotes(name) + ", and the two would become one.");
  }
  Meanings before(game);
  Meanings after(*edited.game);
  for (const std::string& key : game.written().listed_keys) {
    if (before.of_key(key) != after.of_key(renamed(key))) {
      refuse_meaning(key);
    }
  }
  const auto is_of_game = [&](const std::string& /*path*/, const Config& config, const Digest& /*digest*/) {
    return config.editor->path == old_name.settings;
  };
  navigation::visit_scripts(
      world, is_of_game, "",
      [&](const std::string& path, const Snapshot& snapshot) {
        changes.push_back(change_script(path, snapshot, game, renamed));
        const std::vector<TextEdit>& edits = changes.back().edits;
        compare_scripts(
            snapshot,
            edits.empty() ? snapshot : Script(apply_edits(snapshot.text(), edits), snapshot.config).snapshot(), before,
            after);
      },
      stop);
  if (!before.has_rules_of(after)) {
    refuse_meaning(old_name.symbol.name);
  }
  std::erase_if(changes, [](const FileChange& change) { return change.edits.empty(); });
  return changes;
}

}  // namespace dlg::renaming
