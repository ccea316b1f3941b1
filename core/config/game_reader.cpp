#include "core/config/game_reader.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/config/questions.hpp"
#include "core/config/rule_entry.hpp"
#include "core/config/variable_reader.hpp"
#include "core/game/name_pattern.hpp"
#include "core/game/rule_checker.hpp"

namespace dlg {
namespace {

// What a script puts around a key, to make it a condition or a weight.
constexpr std::string_view key_marks = "`?%";

class GameReader {
 public:
  GameReader(std::string_view file, SettingsChecker& checker) : file_(file), checker_(checker) {}

  Game read(const TomlNode& root) && {
    for (const TomlNode& node : entries_of(root, "variables")) {
      add_variable(node);
    }
    for (const bool is_command : {false, true}) {
      for (const TomlNode& node : entries_of(root, is_command ? "commands" : "keys")) {
        add_rule(read_rule_entry(node, is_command, checker_));
      }
    }
    add_expected_tests(root);
    std::ranges::stable_sort(description_->families, std::greater(),
                             [](const std::string& name) { return fill_holes(name, "").size(); });
    for (const PendingRule& rule : rules_) {
      parse(rule);
    }
    std::ranges::sort(description_->mentions, {}, &Mention::range);
    // What uses a faulty entry may have been checked before the fault was found.
    std::optional<Game> game;
    while (!game) {
      game = build();
    }
    return std::move(*game);
  }

 private:
  struct PendingRule {
    GameEntry& entry;
    bool is_command = false;
    const TomlNode* text = nullptr;
  };

  std::span<const TomlNode> entries_of(const TomlNode& root, const std::string& name) {
    const TomlNode* table = root.find(name);
    return table != nullptr && checker_.expect(*table, TomlNode::Kind::table, name, "[" + name + "]")
               ? table->children
               : std::span<const TomlNode>();
  }

  void add_name(const TomlNode& node, const std::string& name, bool is_command) {
    checker_.doubt_marks(name, node.key_range, is_command ? "`" : key_marks);
    description_->mentions.push_back({name, name_range(file_, node, name), is_command, true});
    if (is_command) {
      return;
    }
    if (names_family(name)) {
      description_->families.push_back(name);
      return;
    }
    description_->listed_keys.insert(name);
    if (!holes_in(name).empty()) {
      checker_.report(node.key_range, "A family's name has just one hole, so this names one key, braces and all.")
          .severity = Severity::warning;
    }
  }

  void add_variable(const TomlNode& node) {
    add_name(node, node.key, false);
    const GameEntry& entry = description_->keys.emplace(node.key, read_variable(file_, node, checker_)).first->second;
    if (!names_family(node.key)) {
      variables_.push_back(node.key);
    }
    for (const TomlNode& member : entry.members ? node.find("for")->children : std::span<const TomlNode>()) {
      if (entry.members->contains(member.text)) {
        const std::string& name = variables_.emplace_back(fill_holes(node.key, member.text));
        description_->listed_keys.insert(name);
        description_->mentions.push_back(
            {name, written_range(file_, member, {0, length(member.text)}), false, true, node.key});
      }
    }
  }

  void add_rule(RuleEntry rule) {
    const std::string name = rule.entry.name;
    const auto [place, is_new] =
        (rule.is_command ? description_->commands : description_->keys).try_emplace(name, std::move(rule.entry));
    if (!is_new) {
      checker_.report(
          rule.node->key_range,
          excerpt(name) +
              (rule.is_command
                   ? " is already described above, and a command has one meaning."
                   : " is already a variable, which scripts can use as it is. Give this key another name."));
      return;
    }
    add_name(*rule.node, name, rule.is_command);
    rules_.push_back({place->second, rule.is_command, rule.text});
    texts_.emplace(&place->second, rule.text);
  }

  // Each is a key that only its expectation names.
  void add_expected_tests(const TomlNode& root) {
    const TomlNode* list = root.find("expect");
    for (std::size_t number = 0; list != nullptr && number < list->children.size(); ++number) {
      if (const TomlNode* test = list->children[number].find("always");
          test != nullptr && test->kind == TomlNode::Kind::text) {
        GameEntry& entry = description_->keys[expectation_key(number)];
        entry = {.name = expectation_key(number), .is_sound = true, .written = test->text};
        rules_.push_back({entry, false, test});
        texts_.emplace(&entry, test);
      }
    }
  }

  // As in `D6-1` or `dc-2`, unless the whole word is a name.
  bool is_minus(const GameEntry& user, std::string_view word, std::string_view head) const {
    const auto is_parameter = [&](std::string_view name) {
      return std::ranges::count(user.parameters, name, &Parameter::name) > 0;
    };
    if (is_parameter(word) || description_->listed_keys.contains(word) || description_->commands.contains(word)) {
      return false;
    }
    const GameEntry* named = description_->entry_for(head);
    const bool is_number = named != nullptr
                               ? named->variable ? named->variable->sort() == Sort::whole : named->name == head
                               : read_whole(head) || read_dice(head) || hole_size(head) == head.size();
    const GameEntry* whole = description_->entry_for(word);
    return (is_number || is_parameter(head)) && (whole == nullptr || whole == named);
  }

  void parse(const PendingRule& rule) {
    GameEntry& entry = rule.entry;
    const auto minus = [&](std::string_view word, std::string_view head) { return is_minus(entry, word, head); };
    try {
      if (rule.text != nullptr) {
        entry.syntax = rule.is_command ? parse_command(entry.written, minus)
                                       : CommandSyntax{.condition = parse_key(entry.written, minus)};
      }
    } catch (const RuleMistake& mistake) {
      report(entry, mistake);
    }
    for (const ChangeSyntax& change : entry.syntax.changes) {
      if (description_->targets.insert(change.variable.text).second && !holes_in(change.variable.text).empty()) {
        description_->target_patterns.push_back(change.variable.text);
      }
    }
    note_mentions(rule);
  }

  void note_mentions(const PendingRule& rule) {
    std::vector<Mention>& mentions = description_->mentions;
    const std::size_t first = mentions.size();
    std::vector<Range> ranges;
    rule.entry.syntax.for_each_term([&](const Term& term) {
      if (term.op == Operation::available && description_->commands.contains(term.parts[0].text)) {
        const Term& name = term.parts[0];
        const Offset quote = name.kind == Term::Kind::text ? 1 : 0;
        mentions.push_back({name.text, {}, true});
        ranges.push_back({name.range.begin + quote, name.range.end - quote});
      } else if (term.kind == Term::Kind::word && (description_->has_key(term.text) || !holes_in(term.text).empty()) &&
                 (term.has_game_prefix ||
                  std::ranges::count(rule.entry.parameters, term.text, &Parameter::name) == 0)) {
        mentions.push_back({term.text});
        ranges.push_back(term.range);
      }
    });
    if (!ranges.empty()) {
      ranges = written_ranges(file_, *rule.text, std::move(ranges));
    }
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      mentions[first + i].range = ranges[i];
    }
  }

  void report(const GameEntry& entry, const RuleMistake& mistake) {
    const TomlNode& text = *texts_.at(&entry);
    checker_.report(mistake.range.empty() ? text.range : written_range(file_, text, mistake.range), mistake.what());
    faulty_.insert(&entry);
  }

  // Nothing if it has found more faulty entries.
  std::optional<Game> build() {
    for (const PendingRule& rule : rules_) {
      rule.entry.is_sound = rule.entry.is_sound && !faulty_.contains(&rule.entry);
    }
    faulty_.clear();
    Texts texts;
    GameBuilder builder(Game{description_}, texts);
    builder.on_mistake = [this](const GameEntry& entry, const RuleMistake& mistake) { report(entry, mistake); };
    for (const std::string& name : variables_) {
      if (description_->entry_for(name)->variable) {
        builder.add_key(name);
      }
    }
    std::vector<std::pair<const PendingRule*, std::vector<RuleMistake>>> doubts;
    for (const PendingRule& rule : rules_) {
      try {
        if (rule.entry.is_sound) {
          doubts.emplace_back(&rule, check(rule, builder));
        }
      } catch (const RuleMistake& mistake) {
        report(rule.entry, mistake);
      } catch (const FaultyEntry&) {
        faulty_.insert(&rule.entry);
      }
    }
    if (!faulty_.empty()) {
      return std::nullopt;
    }
    for (const auto& [rule, found] : doubts) {
      report_doubts(*rule, found);
    }
    return *builder.share();
  }

  // Gives the doubts.
  static std::vector<RuleMistake> check(const PendingRule& rule, GameBuilder& builder) {
    RuleChecker rules(builder, rule.entry, std::nullopt);
    if (rule.is_command) {
      rules.check_call();
    } else {
      if (rule.entry.parameters.empty()) {
        builder.need_key(rule.entry.name, {});
      }
      rules.check_key();
    }
    rule.entry.parameters = rules.parameters();
    return rules.doubts();
  }

  void report_doubts(const PendingRule& rule, const std::vector<RuleMistake>& doubts) {
    if (doubts.empty()) {
      return;
    }
    std::vector<Range> ranges(doubts.size());
    std::ranges::transform(doubts, ranges.begin(), &RuleMistake::range);
    ranges = written_ranges(file_, *rule.text, std::move(ranges));
    for (std::size_t i = 0; i < doubts.size(); ++i) {
      checker_.report(ranges[i], doubts[i].what()).severity = Severity::warning;
    }
  }

  std::string_view file_;
  SettingsChecker& checker_;
  std::shared_ptr<Description> description_ = std::make_shared<Description>();
  // Both in the order of the file. The variables are the plain ones, and the members that families list.
  std::vector<std::string> variables_;
  std::vector<PendingRule> rules_;
  std::map<const GameEntry*, const TomlNode*> texts_;
  std::set<const GameEntry*> faulty_;
};

}  // namespace

Game read_game(std::string_view file, const TomlNode& root, SettingsChecker& checker) {
  return GameReader(file, checker).read(root);
}

}  // namespace dlg
