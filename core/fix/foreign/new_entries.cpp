#include "core/fix/foreign/new_entries.hpp"

#include "core/fix/editing.hpp"
#include "core/project/paths.hpp"

namespace dlg {
namespace {

bool is_variable(const Term& term) {
  return term.kind == Term::Kind::word && (term.has_game_prefix || !read_truth(term.text));
}

// Terms that must be of one family, and the type that their place asks for, if it does.
using Use = std::pair<std::vector<const Term*>, std::optional<VariableType>>;

void add_uses(const TestSyntax& test, std::vector<Use>& uses) {
  if (test.op == TestOp::truth) {
    uses.push_back({{test.terms.data()}, VariableType::yesno});
  } else if (test.terms.size() == 2) {
    const bool orders = test.op != TestOp::equal && test.op != TestOp::unequal;
    uses.push_back({{test.terms.data(), &test.terms[1]}, orders ? std::optional(VariableType::number) : std::nullopt});
  }
  for (const TestSyntax& part : test.parts) {
    add_uses(part, uses);
  }
}

void add_uses(const CommandSyntax& rule, std::vector<Use>& uses) {
  if (rule.condition) {
    add_uses(*rule.condition, uses);
  }
  for (const ChangeSyntax& change : rule.changes) {
    uses.push_back({{&change.variable, change.terms.data()},
                    change.assignment == Assignment::set ? std::nullopt : std::optional(VariableType::number)});
  }
}

// A 1 or a 0 says nothing, since a yes/no takes those too.
std::optional<VariableType> type_of_literal(const Term& term) {
  if (term.kind == Term::Kind::number) {
    return read_truth(term.text) ? std::nullopt : std::optional(VariableType::number);
  }
  return term.kind == Term::Kind::text ? VariableType::text : VariableType::yesno;
}

// The script's dialogue-lsp.toml as it is now, or else a new one beside the script.
std::optional<FileChange> settings_file(const FixContext& context) {
  if (const std::string& path = context.snapshot.config.editor->path; !path.empty()) {
    const std::optional<std::string> text = context.project.read(path);
    return text ? std::optional(FileChange{{path, *text}}) : std::nullopt;
  }
  const std::string beside = resolve_path(context.path, editor_settings_name);
  // One that exists but has never been readable must be neither overwritten nor hidden.
  for (std::string path = beside, below; path != below;
       path = resolve_path(below, "../" + std::string(editor_settings_name))) {
    if (path.find('/') == std::string::npos || context.project.exists(path)) {
      return std::nullopt;
    }
    below = path;
  }
  return FileChange{{beside, ""}, {}, true};
}

}  // namespace

NewEntries::NewEntries(const FixContext& context, std::span<const ForeignParagraph> paragraphs)
    : context_(context),
      file_(settings_file(context)),
      editor_(file_ ? file_->file.text() : "", line_ending(context.snapshot)) {
  const Game& game = *context.snapshot.config.editor->game;
  taken_.insert(game.written_keys.begin(), game.written_keys.end());
  taken_.insert(game.written_commands.begin(), game.written_commands.end());
  const auto take_names = [&](const std::string& /*path*/, const Config& /*config*/, const Digest& digest) {
    for (const Digest::Name& name : digest.names) {
      if (name.symbol.kind >= SymbolKind::key) {
        taken_.insert(name.symbol.name);
      }
    }
  };
  take_names(context.path, {}, digest_of(context.snapshot, Encoding::utf8));
  context.project.for_each(take_names);
  for (const Variable& variable : game.variables) {
    const Family family = info(variable.type).family;
    types_[variable.name] = family == Family::whole   ? VariableType::number
                            : family == Family::truth ? VariableType::yesno
                                                      : VariableType::text;
  }
  learn_types(paragraphs);
}

void NewEntries::learn_types(std::span<const ForeignParagraph> paragraphs) {
  std::vector<Use> uses;
  for (const ForeignParagraph& paragraph : paragraphs) {
    for (const ActionTag& tag : paragraph.tags) {
      add_uses(tag.syntax, uses);
    }
  }
  // A type spreads from a literal to a variable, and from there to those that it meets.
  std::multimap<std::string, std::string> partners;
  for (auto& [terms, type] : uses) {
    for (const Term* term : terms) {
      type = type || is_variable(*term) ? type : type_of_literal(*term);
    }
    for (const Term* term : terms) {
      if (is_variable(*term)) {
        taken_.insert(term->text);
        partners.emplace(term->text, (term == terms.front() ? terms.back() : terms.front())->text);
      }
      if (is_variable(*term) && type) {
        types_.try_emplace(term->text, *type);
      }
    }
  }
  std::vector<std::pair<std::string, VariableType>> known(types_.begin(), types_.end());
  while (!known.empty()) {
    const auto [name, type] = known.back();
    known.pop_back();
    for (auto [partner, last] = partners.equal_range(name); partner != last; ++partner) {
      if (partners.contains(partner->second) && types_.try_emplace(partner->second, type).second) {
        known.emplace_back(partner->second, type);
      }
    }
  }
}

std::string NewEntries::free_name(const std::string& name) const {
  std::string candidate = name;
  for (std::size_t number = 2; !is_free(candidate) || !is_free("Can" + candidate); ++number) {
    candidate = name + std::to_string(number);
  }
  return candidate;
}

void NewEntries::add_flag(const std::string& name) {
  taken_.insert(name);
  needs_.push_back(name + "?");
  editor_.add_variable(name, VariableType::yesno, "true");
}

void NewEntries::add_key(const std::string& name, const std::string& test) {
  taken_.insert(name);
  needs_.push_back(name + "?");
  editor_.add_key(name, test);
}

void NewEntries::add_command(const std::string& name, const std::string& rule) {
  taken_.insert(name);
  needs_.push_back(name + "()");
  editor_.add_command(name, rule);
}

void NewEntries::add_variables_of(const CommandSyntax& rule) {
  std::vector<Use> uses;
  add_uses(rule, uses);
  for (const Use& use : uses) {
    for (const Term* term : use.first) {
      if (is_variable(*term) && !context_.snapshot.config.editor->game->written_keys.contains(term->text) &&
          added_variables_.insert(term->text).second) {
        const auto type = types_.find(term->text);
        editor_.add_variable(term->text, type != types_.end() ? type->second : VariableType::number);
      }
    }
  }
}

bool NewEntries::write(Fix& fix) const {
  if (needs_.empty()) {
    return true;
  }
  std::optional<std::vector<TextEdit>> edits = file_ ? editor_.edits() : std::nullopt;
  if (edits) {
    fix.other_files.push_back({file_->file, std::move(*edits), file_->creates});
  }
  return edits.has_value();
}

}  // namespace dlg
