#include "core/ide/completion/vocabulary.hpp"

#include <algorithm>

#include "core/game/game_builder.hpp"
#include "core/game/name_pattern.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/wording.hpp"

namespace dlg::completion {

namespace {

// `CanAsk_{topic}` is offered for each topic that has its `asked_{topic}`.
void add_key_families(GameBuilder& builder) {
  std::vector<std::string> members;
  for (const std::string& family : builder.description().families) {
    for (const Parameter& hole : builder.description().keys.at(family).parameters) {
      for (const auto& [pattern, sort] : hole.forms) {
        for (const auto& [name, slot] : builder.game().variable_names) {
          if (const auto member = NameForm(pattern).filler_in(name); member && member != name) {
            members.push_back(fill_holes(family, *member));
          }
        }
      }
    }
  }
  for (const std::string& member : members) {
    builder.add_key(member);
  }
}

}  // namespace

std::string Word::usage() const {
  if (!description.empty()) {
    return description;
  }
  return uses_here > 0 ? count_of(uses_here, "use") + " here" : count_of(uses, "use") + " in other scripts";
}

Vocabulary::Vocabulary(const Viewpoint& from, const Site& site, std::initializer_list<SymbolKind> kinds) {
  from.world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    for (const Digest::Name& name : digest.names) {
      if (std::ranges::find(kinds, name.symbol.kind) == kinds.end()) {
        continue;
      }
      Word& word = words_[name.symbol];
      word.arguments = word.uses == 0 || path == from.path ? name.arguments : word.arguments;
      word.uses += name.uses;
      word.uses_here += path == from.path ? name.uses : 0;
      word.conditions += name.conditions;
    }
  });
  for (const NodeRef node : from.snapshot().path_at(site.range.begin)) {
    if (node.range().contains(site.range.begin)) {
      forget(node);
    }
  }
  add_described(from.snapshot().config.editor->game);
}

void Vocabulary::add_described(const std::shared_ptr<const Game>& described) {
  Texts texts = described->texts;
  GameBuilder builder(described, texts);
  for (const auto& [symbol, word] : words_) {
    if (symbol.kind == SymbolKind::key && word.uses > 0) {
      builder.add_key(symbol.name);
    }
  }
  add_key_families(builder);
  const Game& game = builder.game();
  for (const auto* names : {&game.variable_names, &game.key_names}) {
    for (const auto& [name, number] : *names) {
      Word& word = words_[{SymbolKind::key, name}];
      const std::optional<Slot> slot = game.variable_of(name);
      word.sort = game.sort_of(name);
      word.description = slot ? std::string(info(game.variables[*slot].type).name)
                              : brief(collapse_spaces(game.written().entry_for(name)->written));
    }
  }
  for (const auto& [name, command] : game.written().commands) {
    if (!command.is_sound) {
      continue;
    }
    // It is offered in the form that scripts already give it.
    const auto as_default = words_.find({SymbolKind::default_command, command.name});
    const bool is_default = !is_identifier(command.name) || (as_default != words_.end() && as_default->second.uses > 0);
    if (!command.parameters.empty() && !is_identifier(command.name)) {
      continue;
    }
    Word& word = words_[{is_default && command.parameters.empty() ? SymbolKind::default_command : SymbolKind::command,
                         command.name}];
    word.command = &command;
    word.arguments = command.parameters.size();
    word.description = trim(command.written).empty() ? "changes no variable" : brief(collapse_spaces(command.written));
  }
}

void Vocabulary::forget(NodeRef node) {
  const std::optional<SymbolKind> kind = symbol_kind(node);
  if (const auto entry = kind ? words_.find({*kind, std::string(node.value())}) : words_.end(); entry != words_.end()) {
    --entry->second.uses;
    --entry->second.uses_here;
    entry->second.conditions -= node.is(Kind::guard) || node.is(Kind::stray_condition) ? 1 : 0;
  }
}

std::vector<Word> Vocabulary::words(SymbolKind kind) const {
  std::vector<Word> found;
  for (const auto& [symbol, word] : words_) {
    if (symbol.kind == kind && (word.uses > 0 || !word.description.empty()) && !symbol.name.empty()) {
      found.emplace_back(word).name = symbol.name;
    }
  }
  std::ranges::stable_sort(found, std::greater(), [](const Word& word) {
    return std::tuple(!word.description.empty(), word.uses_here, word.uses);
  });
  return found;
}

}  // namespace dlg::completion
