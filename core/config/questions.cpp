#include "core/config/questions.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace dlg {
namespace {

constexpr double most_preference = 1'000'000;

std::optional<double> number_within(std::string_view file, const TomlNode& node, double most) {
  std::string digits(slice(file, node.range));
  std::erase(digits, '_');
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  return node.kind == TomlNode::Kind::number && *end == 0 && number >= 0 && number <= most ? std::optional(number)
                                                                                           : std::nullopt;
}

std::optional<Preferences> read_preferences(std::string_view file, const TomlNode& player, SettingsChecker& checker) {
  constexpr std::array<std::string_view, 1> fields{"prefer"};
  constexpr std::string_view example = "prefer = { clue = 5, leave = 0.1 }";
  if (!checker.expect(player, TomlNode::Kind::table, "a player", "[players.thorough]") ||
      !checker.check_keys(player, fields, "a player")) {
    return std::nullopt;
  }
  const TomlNode* prefer = player.find("prefer");
  if (prefer != nullptr && !checker.expect(*prefer, TomlNode::Kind::table, "prefer", example)) {
    return std::nullopt;
  }
  Preferences preferences;
  for (const TomlNode& tag : prefer != nullptr ? prefer->children : std::span<const TomlNode>()) {
    checker.doubt_marks(tag.key, tag.key_range, "#");
    const std::optional<double> number = number_within(file, tag, most_preference);
    if (!number) {
      checker.report(tag.range, "A preference is a number from 0 to 1000000, as in " + std::string(example) + ".");
      return std::nullopt;
    }
    preferences.emplace(tag.key, *number);
  }
  return preferences;
}

bool read_chance(std::string_view file, const TomlNode& entry, const Players& players, Expectation& expectation,
                 SettingsChecker& checker) {
  const TomlNode& ends = *entry.find("chance");
  const bool is_pair = ends.kind == TomlNode::Kind::list && ends.children.size() == 2;
  const std::optional<double> least = is_pair ? number_within(file, ends.children[0], 100) : std::nullopt;
  const std::optional<double> most = is_pair ? number_within(file, ends.children[1], 100) : std::nullopt;
  if (!least || !(least <= most)) {
    checker.report(ends.range, "A chance is its least and its greatest percentage, as in chance = [3, 7].");
    return false;
  }
  expectation.least = *least;
  expectation.most = *most;
  const TomlNode* player = entry.find("player");
  if (player != nullptr && (player->kind != TomlNode::Kind::text || !players.contains(player->text))) {
    checker.report(player->range, "No such player is described under [players], or that entry has a mistake.");
    return false;
  }
  expectation.player = player != nullptr ? player->text : "";
  return true;
}

std::optional<Expectation> read_expectation(std::string_view file, const TomlNode& entry, const Players& players,
                                            SettingsChecker& checker) {
  // The first three are in the order of Expectation::Kind.
  constexpr std::array<std::string_view, 5> fields{"chance", "always", "possible", "place", "player"};
  constexpr std::string_view example = R"(place = "act-two.dialogue.md#the-gate")";
  if (!checker.expect(entry, TomlNode::Kind::table, "an expectation", "[[expect]]") ||
      !checker.check_keys(entry, fields, "an expectation")) {
    return std::nullopt;
  }
  const TomlNode* place =
      checker.require(entry, "place", "An expectation needs its place, as in " + std::string(example) + ".");
  if (place == nullptr || !checker.expect_filled_text(*place, "a place", example)) {
    return std::nullopt;
  }
  const std::span kinds = std::span(fields).first(3);
  const auto is_given = [&](std::string_view field) { return entry.find(field) != nullptr; };
  if (std::ranges::count_if(kinds, is_given) != 1 || (is_given("player") && !is_given("chance"))) {
    checker.report(place->key_range,
                   "An expectation says just one of chance, always and possible. Only a chance takes a player.");
    return std::nullopt;
  }
  const auto kind = std::ranges::find_if(kinds, is_given);
  const TomlNode& claim = *entry.find(*kind);
  Expectation expectation{.place = place->text,
                          .place_range = place->range,
                          .kind = static_cast<Expectation::Kind>(kind - kinds.begin()),
                          .range = {claim.key_range.begin, claim.range.end},
                          .test = claim.text,
                          .is_possible = claim.boolean};
  const bool is_sound = *kind == "chance" ? read_chance(file, entry, players, expectation, checker)
                        : *kind == "always"
                            ? checker.expect(claim, TomlNode::Kind::text, "always", R"(always = "coins >= 0")")
                            : checker.expect(claim, TomlNode::Kind::boolean, "possible", "possible = true");
  return is_sound ? std::optional(std::move(expectation)) : std::nullopt;
}

}  // namespace

std::string expectation_key(std::size_t number) { return "`always` of expectation " + std::to_string(number + 1); }

Players read_players(std::string_view file, const TomlNode& root, SettingsChecker& checker) {
  Players players;
  if (const TomlNode* table = root.find("players");
      table != nullptr && checker.expect(*table, TomlNode::Kind::table, "players", "[players.thorough]")) {
    for (const TomlNode& player : table->children) {
      if (std::optional<Preferences> preferences = read_preferences(file, player, checker)) {
        players.emplace(player.key, std::move(*preferences));
      }
    }
  }
  return players;
}

std::vector<Expectation> read_expectations(std::string_view file, const TomlNode& root, const Players& players,
                                           SettingsChecker& checker) {
  std::vector<Expectation> expectations;
  if (const TomlNode* list = root.find("expect");
      list != nullptr && checker.expect(*list, TomlNode::Kind::list, "expect", "[[expect]]")) {
    for (std::size_t number = 0; number < list->children.size(); ++number) {
      if (std::optional<Expectation> expectation = read_expectation(file, list->children[number], players, checker)) {
        expectations.emplace_back(std::move(*expectation)).key = expectation_key(number);
      }
    }
  }
  return expectations;
}

std::pair<std::string_view, std::string_view> split_place(std::string_view place) {
  const std::size_t colon = place.find_last_not_of("0123456789");
  const bool has_line = colon != std::string_view::npos && colon + 1 < place.size() && place[colon] == ':';
  const std::size_t end = std::min(place.rfind('#'), has_line ? colon : place.size());
  return {place.substr(0, end), place.substr(end)};
}

}  // namespace dlg
