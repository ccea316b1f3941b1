#include "core/config/game_reader.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/config/rule_entry.hpp"
#include "core/config/variable_reader.hpp"
#include "core/game/rule_checker.hpp"

namespace dlg {
namespace {

// Keys that use keys can double at each step, so a test is measured with all that it uses written out.
constexpr std::size_t max_test_size = 20000;
// What a script puts around a key, to make it a condition or a weight.
constexpr std::string_view key_marks = "`?%";

class GameReader {
 public:
  GameReader(std::string_view file, SettingsChecker& checker) : file_(file), checker_(checker) {}

  Game read(const TomlNode& root) && {
    for (const TomlNode& entry : entries_of(root, "variables")) {
      add_variable(entry);
    }
    for (const bool is_command : {false, true}) {
      for (const TomlNode& entry : entries_of(root, is_command ? "commands" : "keys")) {
        add_rule(read_rule_entry(file_, entry, is_command, checker_));
      }
    }
    for (auto& [name, rule] : rules_) {
      note_mentions(rule.entry);
      settle(rule, 0);
    }
    std::ranges::sort(game_.mentions, {}, &Mention::range);
    return std::move(game_);
  }

 private:
  enum class Progress { waiting, started, sound, faulty };

  struct PendingRule {
    RuleEntry entry;
    Progress progress = Progress::waiting;
    std::size_t size = 1;
    std::size_t depth = 0;
  };

  std::span<const TomlNode> entries_of(const TomlNode& root, const std::string& name) {
    const TomlNode* table = root.find(name);
    return table != nullptr && checker_.expect(*table, TomlNode::Kind::table, name, "[" + name + "]")
               ? table->children
               : std::span<const TomlNode>();
  }

  void add_variable(const TomlNode& entry) {
    checker_.doubt_marks(entry.key, entry.key_range, key_marks);
    game_.written_keys.insert(entry.key);
    game_.mentions.push_back({entry.key, name_range(file_, entry, entry.key), false, true});
    if (std::optional<Variable> variable = read_variable(file_, entry, game_.texts, checker_)) {
      game_.variable_names.emplace(entry.key, game_.variables.size());
      game_.variables.push_back(std::move(*variable));
    }
  }

  void add_rule(RuleEntry entry) {
    if (!(entry.is_command ? game_.written_commands : game_.written_keys).insert(entry.name).second) {
      checker_.report(
          entry.node->key_range,
          excerpt(entry.name) +
              (entry.is_command
                   ? " is already described above, and a command has one meaning."
                   : " is already a variable, which scripts can use as it is. Give this key another name."));
      return;
    }
    checker_.doubt_marks(entry.name, entry.node->key_range, entry.is_command ? "`" : key_marks);
    game_.mentions.push_back({entry.name, name_range(file_, *entry.node, entry.name), entry.is_command, true});
    std::pair key{entry.is_command, entry.name};
    rules_.emplace(std::move(key), PendingRule{std::move(entry)});
  }

  void note_mentions(const RuleEntry& entry) {
    std::vector<Range> ranges;
    const std::size_t first = game_.mentions.size();
    for (const NameUse& use : entry.uses()) {
      if ((use.is_command ? game_.written_commands : game_.written_keys).contains(use.name)) {
        game_.mentions.push_back({std::string(use.name), {}, use.is_command});
        ranges.push_back(use.range);
      }
    }
    if (!ranges.empty()) {
      ranges = written_ranges(file_, *entry.text, std::move(ranges));
    }
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      game_.mentions[first + i].range = ranges[i];
    }
  }

  // Settles what the rule uses first, so that the checker finds it in the game.
  bool settle(PendingRule& rule, std::size_t callers) {
    if (rule.progress == Progress::waiting) {
      rule.progress = Progress::started;
      bool is_sound = false;
      try {
        is_sound = rule.entry.is_well_formed && settle_uses(rule, callers);
        if (is_sound) {
          add_checked(rule.entry);
        }
      } catch (const RuleMistake& mistake) {
        checker_.report(written_range(file_, *rule.entry.text, mistake.range), mistake.what());
        is_sound = false;
      }
      rule.progress = is_sound ? Progress::sound : Progress::faulty;
    }
    return rule.progress == Progress::sound;
  }

  bool settle_uses(PendingRule& rule, std::size_t callers) {
    for (const NameUse& use : rule.entry.uses()) {
      const auto used = rules_.find({use.is_command, std::string(use.name)});
      if (used == rules_.end()) {
        if (!use.is_command && game_.written_keys.contains(use.name) && !game_.variable_names.contains(use.name)) {
          return false;
        }
        ++rule.size;
        continue;
      }
      if (used->second.progress == Progress::started) {
        throw RuleMistake(use.range, excerpt(rule.entry.name) + " is defined by itself" +
                                         (&used->second == &rule ? "" : ", by way of " + excerpt(use.name)) +
                                         ", so it can never be worked out. Test the variables themselves.");
      }
      if (callers < max_rule_depth && !settle(used->second, callers + 1)) {
        return false;
      }
      rule.size += used->second.size;
      rule.depth = std::max(rule.depth, used->second.depth + 1);
      if (callers >= max_rule_depth || rule.depth > max_rule_depth || rule.size > max_test_size) {
        throw RuleMistake(use.range, "This goes through more than " + std::to_string(max_rule_depth) +
                                         " keys in a row, or comes to more than " + std::to_string(max_test_size) +
                                         " parts. Keep part of it in a variable.");
      }
    }
    return true;
  }

  void add_checked(const RuleEntry& entry) {
    RuleChecker rules(game_, entry.parameters);
    if (entry.is_command) {
      add_command(entry, rules);
    } else {
      add_key(entry, rules);
    }
    report_doubts(entry, rules.doubts());
  }

  void add_command(const RuleEntry& entry, RuleChecker& rules) {
    const std::optional<TestSyntax>& test = entry.syntax.condition;
    Command command{.name = entry.name,
                    .written = entry.text != nullptr ? entry.text->text : "",
                    .parameters = entry.parameters,
                    .repeat = entry.syntax.repeat,
                    .condition = test ? std::optional(rules.check(*test)) : std::nullopt,
                    .doc = entry.doc};
    for (const ChangeSyntax& change : entry.syntax.changes) {
      command.changes.push_back(rules.check(change));
    }
    game_.command_names.emplace(entry.name, game_.commands.size());
    game_.commands.push_back(std::move(command));
  }

  void add_key(const RuleEntry& entry, RuleChecker& rules) {
    const TestSyntax& test = *entry.syntax.condition;
    const bool is_word = test.op == TestOp::truth && test.terms[0].kind == Term::Kind::word;
    Key key{entry.name, entry.text->text, is_word ? game_.variable_of(test.terms[0].text) : std::nullopt};
    key.test = key.variable ? game_.test_of(test.terms[0].text) : rules.check(test);
    game_.key_names.emplace(entry.name, game_.keys.size());
    game_.keys.push_back(std::move(key));
  }

  void report_doubts(const RuleEntry& entry, const std::vector<RuleMistake>& doubts) {
    if (doubts.empty()) {
      return;
    }
    std::vector<Range> ranges(doubts.size());
    std::ranges::transform(doubts, ranges.begin(), &RuleMistake::range);
    ranges = written_ranges(file_, *entry.text, std::move(ranges));
    for (std::size_t i = 0; i < doubts.size(); ++i) {
      checker_.report(ranges[i], doubts[i].what()).severity = Severity::warning;
    }
  }

  std::string_view file_;
  SettingsChecker& checker_;
  Game game_;
  // By whether it is a command, and its name.
  std::map<std::pair<bool, std::string>, PendingRule> rules_;
};

}  // namespace

Game read_game(std::string_view file, const TomlNode& root, SettingsChecker& checker) {
  return GameReader(file, checker).read(root);
}

}  // namespace dlg
