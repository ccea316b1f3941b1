// What goes between backticks: markers, weights, keys and commands.

#include <algorithm>
#include <set>

#include "core/game/name_pattern.hpp"
#include "core/ide/completion/offers.hpp"
#include "core/ide/completion/vocabulary.hpp"
#include "core/odds/choice.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg::completion {
namespace {

// An item for a whole span, whose opening backtick is there already.
Item span_item(const std::string& code, ItemKind kind, std::string detail, Rank rank) {
  return {code, kind, std::move(detail), code + "`", rank};
}

Item with_meaning(Item item, std::string_view role, const Word& word) {
  item.detail = std::string(role) + ", " + word.usage();
  item.entry = word.description.empty() ? "" : word.name;
  return item;
}

void add_markers(const CodePlace& place, Items& items) {
  const auto add = [&](Branch branch, const char* detail) {
    Item item = span_item(std::string(keyword_of(branch)), ItemKind::keyword, detail, Rank::best);
    if (branch != Branch::else_ && place.ends_line) {
      item.text += " ";
      item.snippet = item.text + "`${1:Key}?`";
    }
    items.push_back(std::move(item));
  };
  if (place.quote == QuoteState::undecided) {
    add(Branch::if_, "plays what follows if a condition is true");
  } else if (place.quote == QuoteState::if_block) {
    add(Branch::elseif, "tries another condition");
    add(Branch::else_, "plays if no condition above is true");
  }
}

// Returns whether the other options make the list a random choice.
bool add_weights(const Snapshot& snapshot, Place place, Items& items) {
  const NodeRef option = snapshot.chunks.node(place);
  const std::vector<NodeRef> path = snapshot.path_at(option.range().begin);
  const auto found = std::ranges::find(path, option);
  std::vector<NodeRef> siblings = found != path.end() ? options_of(snapshot, *(found - 1)) : std::vector<NodeRef>();
  std::erase(siblings, option);
  const Choice others(siblings);
  const double left = 100 - resolve_draw(others.stakes()).written_total;
  const Rank rank = others.is_random ? Rank::best : Rank::possible;
  const std::string number = format_number(left);
  const bool has_remainder = others.is_random && !others.has_dynamic_weight && left > 0 && number != "0";
  // The whole remainder would leave another auto nothing.
  const bool has_auto = std::ranges::any_of(
      others.options, [](const OptionHead& head) { return head.weight && head.kind() == WeightKind::automatic; });
  if (has_remainder) {
    items.push_back(
        span_item(number + "%", ItemKind::weight, "brings the total to 100", has_auto ? Rank::likely : rank));
  }
  items.push_back(span_item("%", ItemKind::weight, "shares what the other weights leave", rank));
  return others.is_random;
}

// A key before a `?` or `%`, in quotes if it would read as something else without them.
std::string marked_key(const std::string& key, char mark, bool is_quoted) {
  const std::string bare = key + mark;
  const std::optional<WeightSyntax> weight = read_weight(bare);
  const bool reads_back =
      mark == '?' ? read_condition(bare) == key : weight && weight->kind == WeightKind::dynamic && weight->value == key;
  const bool can_quote = key.find('"') == std::string::npos;
  return can_quote && (is_quoted || !reads_back) ? as_string(key) + mark : bare;
}

void add_key(const Site& site, const Word& key, bool is_in_draw, Items& items) {
  const bool is_quoted = site.typed.starts_with('"');
  const bool is_condition = key.sort ? key.sort == Sort::truth : key.conditions > 0;
  const bool is_value = key.uses > key.conditions || (key.sort && !is_condition);
  const CodePlace& place = site.code;
  const auto add = [&](const std::string& code, std::string_view role, Rank rank) {
    items.push_back(with_meaning(span_item(code, ItemKind::key, "", rank), role, key));
    items.back().filter = !is_quoted && code.starts_with('"') ? key.name : "";
  };
  if ((place.follows_keyword && (is_condition || !key.sort)) || (is_condition && !place.is_in_label)) {
    // Elsewhere it can only be for a jump that is still to come.
    const bool fits = is_condition && (place.guards || place.follows_keyword);
    add(marked_key(key.name, '?', is_quoted), "condition", fits ? Rank::likely : Rank::remote);
  }
  if (!place.follows_keyword && (is_value || is_quoted) && key.name.find('"') == std::string::npos) {
    add(as_string(key.name), "query", !is_value ? Rank::remote : place.guards ? Rank::possible : Rank::likely);
  }
  if (key.sort ? key.sort == Sort::whole && place.option : is_value && is_in_draw) {
    add(marked_key(key.name, '%', is_quoted), "weight from the game", is_in_draw ? Rank::possible : Rank::remote);
  }
}

Item command_item(const Word& command) {
  std::string blanks;
  std::string names;
  std::string places;
  for (std::size_t i = 1; i <= command.arguments; ++i) {
    blanks += i == 1 ? R"("")" : R"(, "")";
    const std::string name = command.command != nullptr ? command.command->parameters[i - 1].name : "";
    names += (i == 1 ? "" : ", ") + as_string(name);
    places += (i == 1 ? "" : ", ") + as_string("${" + std::to_string(i) + (name.empty() ? "" : ":") + name + "}");
  }
  Item item = span_item(command.name + "(" + blanks + ")", ItemKind::command, "", Rank::possible);
  item.label = command.name + "(" + names + ")";
  item.filter = command.name;
  item.snippet = places.empty() ? "" : command.name + "(" + places + ")`";
  return with_meaning(std::move(item), "command", command);
}

Item default_command_item(const Site& site, const Word& command) {
  Item item = span_item("(" + as_string(command.name) + ")", ItemKind::command, "", Rank::possible);
  item.filter = site.typed.starts_with('(') ? "" : command.name;
  return with_meaning(std::move(item), "default command", command);
}

// What fills every name that the parameter stands in, among the keys that are described.
std::vector<std::string> members_for(const Parameter& parameter, const Viewpoint& from, const Site& site) {
  std::vector<std::string> members;
  for (const Word& key : parameter.forms.empty() ? std::vector<Word>()
                                                 : Vocabulary(from, site, {SymbolKind::key}).words(SymbolKind::key)) {
    const std::optional<std::string_view> member = NameForm(parameter.forms[0].pattern).filler_in(key.name);
    const auto fits = [&](const Parameter::Form& form) {
      const std::optional<Sort> sort = from.snapshot().config.game().sort_of(fill_holes(form.pattern, *member));
      return sort && form.sort.value_or(*sort) == sort;
    };
    if (member && std::ranges::all_of(parameter.forms, fits)) {
      members.emplace_back(*member);
    }
  }
  return members;
}

}  // namespace

Items offer_code(const Viewpoint& from, const Site& site) {
  const Vocabulary vocabulary(from, site, {SymbolKind::key, SymbolKind::command, SymbolKind::default_command});
  const auto words = [&](SymbolKind kind) {
    std::vector<Word> found = vocabulary.words(kind);
    // Such a name fits only in a span of several backticks.
    std::erase_if(found, [](const Word& word) { return word.name.find_first_of("`\r\n") != std::string::npos; });
    return found;
  };
  const bool is_call = site.typed.starts_with('(');
  const bool is_quoted = site.typed.starts_with('"');
  Items items;
  if (!is_call) {
    const bool is_in_draw = site.code.option && add_weights(from.snapshot(), *site.code.option, items);
    add_markers(site.code, items);
    if (is_quoted) {
      // Only a key can start with a quote.
      items.clear();
    }
    for (const Word& key : words(SymbolKind::key)) {
      add_key(site, key, is_in_draw, items);
    }
  }
  if (!is_quoted && !site.code.follows_keyword && !site.code.is_in_label) {
    if (!is_call) {
      std::ranges::transform(words(SymbolKind::command), std::back_inserter(items), command_item);
    }
    for (const Word& command : words(SymbolKind::default_command)) {
      items.push_back(default_command_item(site, command));
    }
  }
  return items;
}

Items offer_command_names(const Viewpoint& from, const Site& site) {
  Items items;
  for (const Word& command : Vocabulary(from, site, {SymbolKind::command}).words(SymbolKind::command)) {
    items.push_back(with_meaning({command.name, ItemKind::command, "", command.name}, "command", command));
  }
  return items;
}

Items offer_arguments(const Viewpoint& from, const Site& site) {
  std::set<std::string, std::less<>> seen;
  Items items;
  const auto add = [&](std::string_view value) {
    if (!value.empty() && value.find_first_of("`\"\r\n") == std::string_view::npos && seen.emplace(value).second) {
      items.push_back({as_string(value), ItemKind::value, "", as_string(value)});
    }
  };
  const Game& game = *from.snapshot().config.editor->game;
  if (const GameEntry* command = game.written().find_command(*site.owner);
      command != nullptr && site.argument < command->parameters.size()) {
    std::ranges::for_each(command->parameters[site.argument].values, add);
    std::ranges::for_each(members_for(command->parameters[site.argument], from, site), add);
  }
  for (const ChunkRef chunk : from.snapshot().chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (symbol_kind(node) != SymbolKind::command || node.value() != *site.owner ||
          node.node().descendants <= site.argument || node.range().contains(site.range.begin)) {
        continue;
      }
      add((*std::next(node.children().begin(), site.argument)).value());
    }
  }
  return items;
}

}  // namespace dlg::completion
