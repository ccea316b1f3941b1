#include "server/cli/play/transcript.hpp"

#include "core/studio/whole_story.hpp"
#include "core/text/numbers.hpp"
#include "server/files/disk_project.hpp"
#include "server/files/script_loader.hpp"
#include "server/product.hpp"

namespace server {
namespace {

using Style = Terminal::Style;
using Event = dlg::PlayEvent::Kind;

std::string entry_text(const dlg::StateEntry& entry) {
  const bool is_text = entry.type && dlg::info(*entry.type).family == dlg::Family::text;
  const std::string value = entry.value.value_or("?");
  return entry.name + " = " + (is_text ? '"' + value + '"' : value);
}

// A value that starts with a dash would be taken for an option of its own.
std::string option_text(const std::string& flag, const std::string& value) {
  return " " + flag + (value.starts_with('-') ? "=" : " ") + shell_word(value);
}

std::string play_command(const std::string& path, const dlg::WhatIf& what_if) {
  std::string command = product_name;
  command.append(" play ").append(shell_word(path.starts_with('-') ? "./" + path : path));
  command += what_if.from.empty() ? "" : option_text("--from", what_if.from);
  for (const auto& [key, value] : what_if.settings) {
    command += option_text("--set", std::string(key).append("=").append(value));
  }
  return command;
}

}  // namespace

Transcript::Transcript(const dlg::Player& player, const Input& script)
    : player_(player), script_(script), positions_(player.story().flow.snapshot, dlg::Encoding::utf8) {
  Terminal::print(terminal_.styled(Style::faint, "Seed " + std::to_string(player.recording().seed)) + "\n");
}

void Transcript::print_news() {
  for (; printed_ < player_.transcript().size(); ++printed_) {
    Terminal::print(text_of(player_.transcript()[printed_]));
  }
  print_continuation();
}

void Transcript::print_continuation() const {
  const auto load = [](const std::string& path) { return load_with_settings(disk_project(dlg::Encoding::utf8), path); };
  if (const std::optional<dlg::Continuation> next = dlg::continuation_of(player_, script_.uri.key(), load)) {
    const std::string path = script_.path_of(lsp::Uri::of_key(next->path)).string();
    Terminal::print(note("to continue in " + path + " as things stood at the jump, run:", Style::yellow));
    Terminal::print("  " + printable(play_command(path, next->what_if)) + "\n");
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
  std::string state;
  for (const dlg::StateEntry& entry : player_.state()) {
    if (entry.value) {
      state += (state.empty() ? "" : ", ") + entry_text(entry);
    }
  }
  if (state != printed_state_) {
    Terminal::print(note("state: " + state));
    printed_state_ = std::move(state);
  }
}

void Transcript::print_whole_state() const {
  const std::vector<dlg::StateEntry> entries = player_.state();
  for (const dlg::StateEntry& entry : entries) {
    const std::string type(entry.type ? dlg::info(*entry.type).name : "undescribed");
    Terminal::print("  " + printable(entry_text(entry)) + "  " + terminal_.styled(Style::faint, "(" + type + ")") +
                    "\n");
  }
  Terminal::print(entries.empty() ? "  This story has no variables or keys.\n" : "");
}

void Transcript::print_code() const { Terminal::print("Replay code " + dlg::replay_code(player_.recording()) + "\n"); }

std::string Transcript::text_of(const dlg::PlayEvent& event) {
  const std::string text = printable(event.text);
  switch (event.kind) {
    case Event::scene:
      return "\n" + terminal_.styled(Style::bold, "# " + text) + "\n";
    case Event::line:
      return (event.name.empty() ? "" : terminal_.styled(Style::bold, printable(event.name) + ":") + " ") + text + "\n";
    case Event::command:
      return note(event.name + (text.empty() ? "" : ": " + text));
    case Event::draw:
      return note(draw_text(event));
    case Event::guess:
      return note(event.name + " is undescribed, so a coin decides: " + text);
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
  return "line " + std::to_string(positions_.position(event.range.begin).line + 1);
}

std::string Transcript::note(std::string_view text, Style style) const {
  return "  " + terminal_.styled(style, "[" + printable(text) + "]") + "\n";
}

}  // namespace server
