#include <algorithm>
#include <limits>
#include <utility>

#include "core/catalog/diagnostic.hpp"
#include "core/play/replay_code.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/play/transcript.hpp"
#include "server/system/platform.hpp"
#include "server/system/seed.hpp"

namespace server {
namespace {

using dlg::PlayInput;

constexpr std::string_view help =
    "  1, 2, ...      choose that option\n"
    "  back           return to the menu before\n"
    "  reroll         start over with a new seed\n"
    "  set KEY=VALUE  change a variable, or fix an undescribed key\n"
    "  state          list every variable and undescribed key\n"
    "  code           print the replay code of the run so far\n"
    "  quit           print the replay code and leave\n";

std::uint64_t read_seed(std::string_view text) {
  const std::optional<std::uint64_t> seed = dlg::read_digits<std::uint64_t>(text);
  if (!seed) {
    throw std::invalid_argument("--seed takes a whole number from 0 to " +
                                std::to_string(std::numeric_limits<std::uint64_t>::max()) + ", not “" +
                                dlg::excerpt(text) + "”.");
  }
  return *seed;
}

// An option's number, or `back`.
std::optional<PlayInput> read_move(std::string_view word) {
  if (const std::optional<std::uint32_t> number = dlg::read_digits<std::uint32_t>(word)) {
    return PlayInput{.option = *number};
  }
  return dlg::fold_case(word) == "back" ? std::optional(PlayInput{PlayInput::Kind::back}) : std::nullopt;
}

std::vector<PlayInput> read_moves(std::string_view list) {
  std::vector<PlayInput> moves;
  for (list = dlg::trim(list); !list.empty();) {
    const std::string_view word = list.substr(0, list.find(','));
    list.remove_prefix(std::min(word.size() + 1, list.size()));
    const std::optional<PlayInput> move = read_move(dlg::trim(word));
    if (!move) {
      throw std::invalid_argument("--choose takes option numbers and back, such as 1,2,back,1, but its input " +
                                  std::to_string(moves.size() + 1) + " is “" + dlg::excerpt(word) + "”.");
    }
    moves.push_back(*move);
  }
  return moves;
}

PlayInput read_setting(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw dlg::PlayMistake("Type set KEY=VALUE, such as set coins=5. Type state to see the keys.");
  }
  return {.kind = PlayInput::Kind::set,
          .key = std::string(dlg::trim(text.substr(0, equals))),
          .value = std::string(dlg::trim(text.substr(equals + 1)))};
}

// As it would be typed.
std::string spelling_of(const PlayInput& input) {
  if (input.kind == PlayInput::Kind::choose) {
    return std::to_string(input.option);
  }
  return input.kind == PlayInput::Kind::back ? "back" : "set " + input.key + "=" + input.value;
}

void echo(std::string_view answer) { Terminal::print("> " + printable(answer) + "\n"); }

// What is wrong is said before anything is played.
dlg::Player& checked(dlg::Player& player, StoryLoader& loader) {
  loader.check(player.story());
  if (player.is_of_another_story()) {
    throw std::invalid_argument(std::string(dlg::another_story));
  }
  return player;
}

// One run, from its seed to its replay code.
class Run {
 public:
  Run(StoryLoader& loader, const dlg::Recording& start)
      : player_(loader.files().world(), loader.entry().path, start), transcript_(checked(player_, loader), loader) {
    transcript_.print_news();
  }

  // If an input does not fit, says which and why.
  std::optional<std::string> follow(const std::string& source, const std::vector<PlayInput>& inputs) {
    const auto show_answer = [this] {
      // An option that has been moved since it was recorded has a new number.
      echo(spelling_of(player_.recording().inputs.back()));
      show_outcome();
      show_menu();
    };
    show_menu();
    return player_.replay(inputs, {source, show_answer});
  }

  // Asks until the writer leaves or rerolls. Whether they rerolled.
  bool converse() {
    while (const std::optional<std::string> answer = ask()) {
      const std::string word = dlg::fold_case(*answer);
      if (word == "quit" || word == "q" || word == "reroll") {
        return word == "reroll";
      }
      try {
        obey(*answer, word);
      } catch (const dlg::PlayMistake& mistake) {
        Terminal::print(printable(mistake.what()) + "\n");
      }
    }
    return false;
  }

  void finish() {
    transcript_.print_changed_state();
    Terminal::print("\n");
    transcript_.print_code();
    Terminal::flush();
  }

 private:
  void show_menu() {
    if (!std::exchange(is_menu_shown_, true)) {
      transcript_.print_menu();
    }
  }

  void show_outcome() {
    transcript_.print_news();
    is_menu_shown_ = false;
  }

  // Nothing at the end of the input.
  std::optional<std::string> ask() {
    if (!is_menu_shown_) {
      transcript_.print_changed_state();
      show_menu();
      Terminal::print(player_.menu().empty() ? advice() + "\n" : "");
    }
    const bool prompts = terminal_.is_interactive();
    Terminal::print(prompts ? "> " : "");
    Terminal::flush();
    const std::optional<std::string> answer = platform::read_line();
    if (!answer) {
      Terminal::print(prompts ? "\n" : "");
      return std::nullopt;
    }
    if (!prompts) {
      echo(dlg::trim(*answer));
    }
    return std::string(dlg::trim(*answer));
  }

  void obey(std::string_view answer, std::string_view word) {
    if (const std::optional<PlayInput> move = read_move(answer)) {
      player_.give(*move);
      show_outcome();
    } else if (const std::string_view verb = answer.substr(0, answer.find_first_of(" \t"));
               dlg::fold_case(verb) == "set") {
      player_.give(read_setting(dlg::trim(answer.substr(verb.size()))));
      show_outcome();
    } else if (word == "state") {
      transcript_.print_whole_state();
    } else if (word == "code") {
      transcript_.print_code();
    } else if (word == "help" || word == "?") {
      Terminal::print(help);
    } else {
      Terminal::print(advice() + "\n");
    }
  }

  std::string advice() const {
    return std::string("Type ") + (player_.menu().empty() ? "" : "an option's number, ") +
           (player_.can_go_back() ? "back, " : "") + "reroll, quit or help.";
  }

  dlg::Player player_;
  Transcript transcript_;
  Terminal terminal_;
  bool is_menu_shown_ = false;
};

void play_by_hand(StoryLoader& loader, dlg::Recording start) {
  if (const Terminal terminal; terminal.is_interactive()) {
    Terminal::print(terminal.styled(Terminal::Style::faint, "Answer with an option's number, or type help.") + "\n");
  }
  for (;; start.seed = new_seed(start.seed)) {
    Run run(loader, start);
    const bool rerolls = run.converse();
    run.finish();
    if (!rerolls) {
      return;
    }
    Terminal::print("\n");
  }
}

// If an input does not fit, says which and why.
std::optional<std::string> play_unasked(StoryLoader& loader, const dlg::Recording& recording,
                                        const std::vector<PlayInput>& moves) {
  try {
    Run run(loader, recording);
    std::optional<std::string> misfit = run.follow("The replay code", recording.inputs);
    if (!misfit) {
      misfit = run.follow("--choose", moves);
    }
    run.finish();
    return misfit;
  } catch (const dlg::WhatIfMistake& mistake) {
    const bool is_replay = recording.story || recording.is_dd1();
    return std::string(is_replay ? "The replay code stops fitting this script at its start. " : "") + mistake.what();
  }
}

}  // namespace

int play(const PlayOptions& options) {
  const std::vector<PlayInput> moves = read_moves(options.choices.value_or(""));
  dlg::Recording recording = options.code ? dlg::read_replay_code(*options.code)
                                          : dlg::Recording{options.seed ? read_seed(*options.seed) : new_seed()};
  StoryLoader loader(options.story);
  if (!options.code) {
    recording.what_if = loader.entry().what_if;
    recording.scope = options.story.follow ? dlg::Scope::following : dlg::Scope::draft;
  }
  if (!options.code && !options.choices) {
    play_by_hand(loader, recording);
  } else if (const std::optional<std::string> misfit = play_unasked(loader, recording, moves)) {
    complain(*misfit);
    return exit_trouble;
  }
  return loader.status();
}

}  // namespace server
