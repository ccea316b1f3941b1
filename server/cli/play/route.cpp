#include "core/play/route.hpp"

#include <array>

#include "core/play/replay_code.hpp"
#include "core/story/named_place.hpp"
#include "core/text/wording.hpp"
#include "protocol/codec.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/story_loader.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/disk.hpp"

namespace server {
namespace {

struct RouteEntry {
  std::string_view verdict;
  std::optional<std::string> code;
  std::optional<std::string> reason;
  LSP_FIELDS(verdict, code, reason)
};

struct RunEntry {
  std::string code;
  LSP_FIELDS(code)
};

struct LineEntry {
  std::string script;
  std::uint32_t line = 0;
  LSP_FIELDS(script, line)
};

struct TourEntry {
  std::vector<RunEntry> runs;
  std::vector<LineEntry> impossible;
  std::vector<LineEntry> unknown;
  LSP_FIELDS(runs, impossible, unknown)
};

// The choices, and the luck that was fixed.
std::string steps_of(const dlg::Player& player) {
  using Kind = dlg::PlayEvent::Kind;
  const Terminal terminal;
  std::string steps;
  for (const dlg::PlayEvent& event : player.transcript()) {
    if (event.kind == Kind::choice) {
      steps += "  " + terminal.styled(Terminal::Style::blue, "choose ") + printable(event.text) + "\n";
    } else if (event.is_fixed) {
      const std::string luck = event.kind != Kind::draw
                                   ? event.name + ": " + event.text
                                   : "the option at " + player.story().places.place_in_words(event.place) +
                                         " is drawn (" + dlg::format_percent(event.odds[event.number - 1].value_or(0)) +
                                         ")";
      steps += "  " + terminal.styled(Terminal::Style::yellow, "luck   ") + printable(luck) + "\n";
    }
  }
  return steps;
}

int print_route(StoryLoader& loader, const RouteOptions& options) {
  const auto [file, within] = dlg::split_place(options.place);
  const std::string path = loader.include_script(file);
  const dlg::Story story = loader.load();
  const std::optional<dlg::ScriptId> script = story.places.find(path);
  if (!script) {
    throw std::invalid_argument("--to takes FILE:LINE or FILE#anchor, and " + dlg::in_quotes(file) +
                                " is no script of this story.");
  }
  const dlg::FoundRoute found = dlg::find_route(story, dlg::step_named(story, *script, within));
  const bool is_possible = found.verdict == dlg::Verdict::possible;
  const auto player = is_possible ? dlg::play_trace(loader.files().world(), loader.entry(), found.trace) : nullptr;
  const std::string code = is_possible ? dlg::replay_code(player->recording()) : "";
  const auto verdict = static_cast<std::size_t>(found.verdict);
  if (options.format == RouteFormat::json) {
    constexpr std::array<std::string_view, 3> names{"possible", "impossible", "unknown"};
    RouteEntry entry{names.at(verdict)};
    (is_possible ? entry.code : entry.reason) = is_possible ? code : found.reason;
    Terminal::print(lsp::to_json(entry) + "\n");
  } else {
    constexpr std::array<std::string_view, 3> words{"Possible.", "Impossible.", "Unknown."};
    Terminal::print(Terminal().styled(Terminal::Style::bold, words.at(verdict)) +
                    (is_possible ? "\n" + steps_of(*player) + "Replay code: " + code : " " + printable(found.reason)) +
                    "\n");
  }
  return is_possible ? exit_success : exit_errors_found;
}

int print_tour(StoryLoader& loader, const RouteOptions& options) {
  loader.include_folder();
  const dlg::Story story = loader.load();
  const dlg::Tour tour = dlg::find_tour(story);
  dlg::Locator locator(story.places, dlg::Encoding::utf8);
  TourEntry entry;
  std::string text;
  for (const dlg::Trace& trace : tour.runs) {
    const auto player = dlg::play_trace(loader.files().world(), loader.entry(), trace);
    entry.runs.push_back({dlg::replay_code(player->recording())});
    const std::string ending =
        player->has_ended() ? ", to " + printable(dlg::in_quotes(player->transcript().back().text)) : "";
    text.append("Run " + std::to_string(entry.runs.size()) + ": " + dlg::count_of(trace.choices.size(), "choice"))
        .append(ending);
    text.append("\n  " + entry.runs.back().code + "\n");
  }
  text += "\n" + dlg::count_of(tour.runs.size(), "run") + " for every line" +
          (tour.impossible.empty() && tour.unknown.empty() ? ".\n" : " but these:\n");
  for (const bool is_impossible : {true, false}) {
    for (const dlg::StepRef line : is_impossible ? tour.impossible : tour.unknown) {
      const LineEntry place{loader.name_of(story.places.scripts[line.script]),
                            locator.line_of(story.places.location_of(line))};
      (is_impossible ? entry.impossible : entry.unknown).push_back(place);
      text += "  " + printable(place.script) + ":" + std::to_string(place.line) +
              (is_impossible ? " is impossible\n" : " is unknown\n");
    }
  }
  Terminal::print(options.format == RouteFormat::json ? lsp::to_json(entry) + "\n" : text);
  return loader.status();
}

}  // namespace

int route(RouteOptions options) {
  if (options.all == !options.place.empty()) {
    throw std::invalid_argument("route takes either --to PLACE or --all.");
  }
  if (options.story.path.empty()) {
    const std::string file(dlg::split_place(options.place).first);
    options.story.path = is_regular_file(Input::typed(file).uri) ? file : ".";
  }
  StoryLoader loader(options.story);
  const int status = options.all ? print_tour(loader, options) : print_route(loader, options);
  Terminal::flush();
  return status;
}

}  // namespace server
