#include <algorithm>
#include <array>
#include <tuple>

#include "core/check/script.hpp"
#include "core/ide/navigation/names.hpp"
#include "core/ide/navigation/scope.hpp"
#include "core/ide/rename/spelling.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/world/paths.hpp"

namespace dlg::renaming {
namespace {

// In the order of `SymbolKind`.
constexpr std::array<std::string_view, 6> nouns{"a speaker", "an id", "a tag", "a key", "a command", "a command"};

// Why a settings file would not read a new name back.
std::string_view cause_of_misreading(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::key:
      return "A command that uses it has a parameter of that name, which would hide it.";
    case SymbolKind::default_command:
      return "Leave out parentheses, and spaces too if it has parameters.";
    default:
      return "Leave out signs such as =.";
  }
}

using Reading = std::vector<std::tuple<Kind, std::uint8_t, std::uint8_t, std::uint32_t, std::string_view>>;

// All that a script's tree says, if `from` were called `to`.
Reading reading_of(const Snapshot& snapshot, const Symbol& from, const std::string& to) {
  Reading reading;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      const bool is_renamed = navigation::is_use_of(node, from, snapshot.config);
      reading.emplace_back(node.kind(), node.node().variant, node.node().flags, node.node().descendants,
                           is_renamed ? std::string_view(to) : node.value());
    }
  }
  return reading;
}

class SymbolRename {
 public:
  SymbolRename(const World& world, const navigation::Mention& mention, std::string_view typed)
      : world_(world),
        mention_(mention),
        old_(std::get<navigation::SharedName>(mention.subject)),
        new_{old_.symbol.kind, checked_name(old_.symbol.kind, typed)} {}

  std::vector<FileChange> run(const std::stop_token& stop) && {
    if (new_ == old_.symbol) {
      return {};
    }
    change_settings();
    // An id that the settings do not give is each script's own, and can clash only there.
    if (new_.kind != SymbolKind::id || !changes_.empty()) {
      world_.for_each([&](const std::string& path, const Config& config, const Digest& digest) {
        if (navigation::settings_path_for(new_.kind, config) == old_.settings &&
            navigation::uses_symbol(digest, new_, config)) {
          refuse_as_taken(path);
        }
      });
    }
    navigation::visit_scope(
        world_, mention_, [&](const std::string& path, const Snapshot& snapshot) { change_script(path, snapshot); },
        stop);
    return std::move(changes_);
  }

 private:
  std::string shown(const std::string& path) const { return relative_path(mention_.file.path, path); }
  std::string noun() const { return std::string(nouns.at(static_cast<std::size_t>(new_.kind))); }

  [[noreturn]] void refuse_as_taken(const std::string& path) const {
    throw Refusal(shown(path) + " already has " + noun() + " called " + in_quotes(new_.name) +
                  ", and the two would become one.");
  }

  [[noreturn]] void refuse_as_misread(const std::string& path, std::string_view cause) const {
    throw Refusal(in_quotes(new_.name) + " would not be read as " + noun() + " in " + shown(path) + ". " +
                  std::string(cause));
  }

  void change_settings() {
    const navigation::SettingsNames settings = navigation::names_in_settings(world_, old_.settings);
    if (settings.is_broken) {
      throw Refusal(shown(old_.settings) + " cannot be read, so its names cannot follow. Mend it first.");
    }
    if (!settings.of(new_).empty()) {
      refuse_as_taken(old_.settings);
    }
    FileChange change{{old_.settings, settings.text}};
    for (const navigation::SettingsName& entry : settings.of(old_.symbol)) {
      change.edits.push_back(respell(settings.text, entry, new_.name));
    }
    if (change.edits.empty()) {
      return;
    }
    const auto may_use = [&](const std::string& rule) { return rule.find(old_.symbol.name) != std::string::npos; };
    if (const auto rule = std::ranges::find_if(settings.unread_rules, may_use); rule != settings.unread_rules.end()) {
      throw Refusal("The rule " + in_quotes(*rule) + " in " + shown(old_.settings) +
                    " has a mistake, so its names cannot follow. Mend it first.");
    }
    const std::string edited = apply_edits(settings.text, change.edits);
    check_reading(navigation::names_in_settings(old_.settings, edited).of(new_).size(), change.edits.size());
    changes_.push_back(std::move(change));
  }

  // By how often the settings would name the symbol, and how often they do.
  void check_reading(std::size_t after, std::size_t before) const {
    if (after > before) {
      throw Refusal("A rule in " + shown(old_.settings) + " already has the word " + in_quotes(new_.name) +
                    ", and its meaning would change.");
    }
    if (after < before) {
      refuse_as_misread(old_.settings, cause_of_misreading(new_.kind));
    }
  }

  void change_script(const std::string& path, const Snapshot& snapshot) {
    if (!navigation::uses_of(snapshot, new_).empty()) {
      refuse_as_taken(path);
    }
    FileChange change{{path, snapshot}};
    for (const NodeRef use : navigation::uses_of(snapshot, old_.symbol)) {
      change.edits.push_back(
          respell(use, use.is(Kind::command) ? checked_name(*symbol_kind(use), new_.name) : new_.name));
    }
    if (change.edits.empty()) {
      return;
    }
    const Script edited(apply_edits(snapshot.text(), change.edits), snapshot.config);
    if (reading_of(snapshot, old_.symbol, new_.name) != reading_of(edited.snapshot(), new_, new_.name)) {
      refuse_as_misread(path, "Markdown would take part of it, or of the text beside it, for formatting or a link.");
    }
    changes_.push_back(std::move(change));
  }

  const World& world_;
  const navigation::Mention& mention_;
  const navigation::SharedName& old_;
  Symbol new_;
  std::vector<FileChange> changes_;
};

}  // namespace

std::vector<FileChange> rename_symbol(const World& world, const navigation::Mention& mention, std::string_view name,
                                      const std::stop_token& stop) {
  const auto& old_name = std::get<navigation::SharedName>(mention.subject);
  if (const Symbol& symbol = old_name.symbol; symbol.kind == SymbolKind::key) {
    const navigation::SettingsNames settings = navigation::names_in_settings(world, old_name.settings);
    if (settings.game && has_holes(settings.game->written()) &&
        (settings.game->written().has_key(symbol.name) || names_family(symbol.name))) {
      return rename_among_families(world, old_name, settings, name, stop);
    }
  }
  return SymbolRename(world, mention, name).run(stop);
}

}  // namespace dlg::renaming
