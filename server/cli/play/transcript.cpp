#include "server/cli/play/transcript.hpp"

#include "core/play/replay_code.hpp"
#include "core/text/numbers.hpp"

namespace server {
namespace {

using Style = Terminal::Style;
using Event = dlg::PlayEvent::Kind;

// A line of more would be too long to take in.
constexpr std::size_t most_values_repeated = 8;

std::string entry_text(const dlg::Settable& key, const std::optional<std::string>& value) {
  const bool is_text = key.variable != nullptr && dlg::info(key.variable->type).sort == dlg::Sort::text;
  return key.name + " = " + (is_text ? '"' + value.value_or("") + '"' : value.value_or("?"));
}

}  // namespace

Transcript::Transcript(const dlg::Player& player, StoryLoader& loader)
    : player_(player),
      loader_(loader),
      locator_(player.story().places, dlg::Encoding::utf8),
      known_values_(player.settables().size()) {
  for (std::size_t i = 0; !repeats_values() && i < known_values_.size(); ++i) {
    if (const dlg::Variable* variable = player.settables()[i].variable) {
      known_values_[i] = dlg::format_value(variable->sort(), variable->start, player.story().texts);
    }
  }
  Terminal::print(terminal_.styled(Style::faint, "Seed " + std::to_string(player.recording().seed)) + "\n");
}

bool Transcript::repeats_values() const { return player_.story().game().variable_names.size() <= most_values_repeated; }

void Transcript::print_news() {
  for (; printed_ < player_.transcript().size(); ++printed_) {
    Terminal::print(text_of(player_.transcript()[printed_]));
  }
  if (player_.has_missed_script(loader_.files().world().files) && !std::exchange(has_advised_, true)) {
    Terminal::print(
        note("to take such jumps, name the first script under [story] in dialogue-lsp.toml, or add --follow",
             Style::yellow));
  }
}

void Transcript::print_menu() const {
  std::size_t number = 0;
  for (const dlg::MenuOption& option : player_.menu()) {
    const std::string lead = "  " + std::to_string(++number) + ". ";
    const std::string label = option.label.empty() ? "(no label)" : printable(option.label);
    Terminal::print(number == 1 ? "\n" : "");
    Terminal::print(option.is_open
                        ? terminal_.styled(Style::blue, lead) + label
                        : terminal_.styled(Style::faint, std::string(lead).append("(closed) ").append(label)));
    Terminal::print("\n");
  }
}

void Transcript::print_changed_state() {
  const bool repeats = repeats_values();
  std::string listed;
  bool has_changed = false;
  for (std::size_t i = 0; i < known_values_.size(); ++i) {
    const dlg::Settable& key = player_.settables()[i];
    const std::optional<std::string> value = player_.value_of(key.name);
    const bool differs = std::exchange(known_values_[i], value) != value;
    has_changed = has_changed || differs;
    if (value && (differs || repeats)) {
      listed += (listed.empty() ? "" : ", ") + entry_text(key, value);
    }
  }
  Terminal::print(has_changed ? note((repeats ? "state: " : "changed: ") + listed) : "");
}

void Transcript::print_whole_state() const {
  for (const dlg::Settable& key : player_.settables()) {
    const std::string type(key.variable != nullptr ? dlg::info(key.variable->type).name : "undescribed");
    Terminal::print("  " + printable(entry_text(key, player_.value_of(key.name))) + "  " +
                    terminal_.styled(Style::faint, "(" + type + ")") + "\n");
  }
  Terminal::print(player_.settables().empty() ? "  This story has no variables or keys.\n" : "");
}

void Transcript::print_code() const { Terminal::print("Replay code " + dlg::replay_code(player_.recording()) + "\n"); }

std::string Transcript::text_of(const dlg::PlayEvent& event) {
  const std::string text = printable(event.text);
  const std::string fixed = event.is_fixed ? " (fixed)" : "";
  switch (event.kind) {
    case Event::scene:
      return "\n" + terminal_.styled(Style::bold, "# " + text) + "\n";
    case Event::line:
      return (event.name.empty()
                  ? ""
                  : terminal_.styled(Style::bold, printable(event.name) + ":") + (text.empty() ? "" : " ")) +
             text + "\n";
    case Event::command:
      return note(event.name + (text.empty() ? "" : ": " + text) + fixed);
    case Event::draw:
      return note(draw_text(event) + fixed);
    case Event::guess:
      return note(event.name + " is undescribed, so a coin decides: " + text + fixed);
    case Event::back:
      return note("back to the menu at " + line_of(event), Style::yellow);
    case Event::setting:
      return note("set by hand: " + event.name + " = " + text);
    case Event::warning:
      return note("warning at " + line_of(event) + ": " + text, Style::yellow);
    case Event::ending:
      return "\n" + terminal_.styled(Style::bold, text.empty() ? "The end" : "The end (" + text + ")") + "\n";
    case Event::stop:
      return "\n" + terminal_.styled(Style::red, text) + "\n";
    case Event::choice:
      // The answer is on the screen already, under its menu.
      break;
  }
  return "";
}

std::string Transcript::draw_text(const dlg::PlayEvent& draw) {
  std::string odds;
  for (const std::optional<double>& chance : draw.odds) {
    odds += (odds.empty() ? "" : " / ") + (chance ? dlg::format_percent(*chance) : "closed");
  }
  const std::string result = draw.number > 0 ? "option " + std::to_string(draw.number) + " won" : "nothing is drawn";
  return "draw " + odds + ": " + result + ", " + line_of(draw);
}

std::string Transcript::line_of(const dlg::PlayEvent& event) {
  const std::vector<dlg::StoryScript>& scripts = player_.story().places.scripts;
  return "line " + std::to_string(locator_.line_of(event.place)) +
         (scripts.size() > 1 ? " of " + loader_.name_of(scripts[event.place.script]) : "");
}

std::string Transcript::note(std::string_view text, Style style) const {
  return "  " + terminal_.styled(style, "[" + printable(text) + "]") + "\n";
}

}  // namespace server
