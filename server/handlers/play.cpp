#include <charconv>

#include "core/odds/player.hpp"
#include "core/text/numbers.hpp"
#include "server/convert/places.hpp"
#include "server/editor/play_messages.hpp"
#include "server/editor/story_keeper.hpp"
#include "server/handlers/handlers.hpp"
#include "server/handlers/what_if_params.hpp"
#include "server/system/seed.hpp"

namespace server {
namespace {

using Kind = dlg::PlayEvent::Kind;

[[noreturn]] void refuse(const std::string& reason) { throw lsp::Error(lsp::ErrorCode::invalid_params, reason); }

const char* name_of(Kind kind) {
  switch (kind) {
    case Kind::scene:
      return "scene";
    case Kind::line:
      return "line";
    case Kind::command:
      return "command";
    case Kind::draw:
      return "draw";
    case Kind::guess:
      return "guess";
    case Kind::choice:
      return "choice";
    case Kind::back:
      return "back";
    case Kind::setting:
      return "setting";
    case Kind::warning:
      return "warning";
    case Kind::ending:
      return "ending";
    case Kind::stop:
      break;
  }
  return "stop";
}

std::uint64_t seed_in(const std::string& text) {
  std::uint64_t seed = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (fault != std::errc() || end != text.data() + text.size()) {
    refuse("A seed is a whole number from 0 to " + std::to_string(std::numeric_limits<std::uint64_t>::max()) + ".");
  }
  return seed;
}

dlg::Recording recording_in(const PlayParams& params, const dlg::WhatIf& supposed) {
  dlg::Recording recording;
  if (params.code) {
    recording = dlg::read_replay_code(*params.code);
  } else {
    const dlg::WhatIf given = what_if_in(params.from, params.set);
    recording.what_if = {params.from ? given.from : supposed.from, params.set ? given.settings : supposed.settings};
  }
  if (!params.code || params.seed || params.reroll.value_or(false)) {
    recording.seed = params.seed ? seed_in(*params.seed) : new_seed(recording.seed);
    recording.inputs.clear();
  }
  return recording;
}

std::optional<dlg::PlayInput> input_in(const PlayParams& params) {
  if (params.choose) {
    return dlg::PlayInput{.kind = dlg::PlayInput::Kind::choose, .option = *params.choose};
  }
  if (params.change) {
    return dlg::PlayInput{.kind = dlg::PlayInput::Kind::set, .key = params.change->key, .value = params.change->value};
  }
  return params.back.value_or(false) ? std::optional(dlg::PlayInput{dlg::PlayInput::Kind::back}) : std::nullopt;
}

// What lies between a choice and the Back that took it back.
std::vector<bool> undone_in(const std::vector<dlg::PlayEvent>& transcript) {
  std::vector<bool> undone(transcript.size());
  std::size_t backs = 0;
  for (std::size_t i = transcript.size(); i-- > 0;) {
    undone[i] = backs > 0;
    if (transcript[i].kind == Kind::back) {
      ++backs;
    } else if (transcript[i].kind == Kind::choice && backs > 0) {
      --backs;
    }
  }
  return undone;
}

template <typename T>
std::optional<T> unless_empty(const T& value) {
  return value == T() ? std::nullopt : std::optional(value);
}

PlayedEvent played(const dlg::PlayEvent& event, bool is_undone, dlg::PositionMap& positions) {
  PlayedEvent told{.kind = name_of(event.kind),
                   .name = unless_empty(event.name),
                   .text = unless_empty(event.text),
                   .number = unless_empty(static_cast<std::uint32_t>(event.number)),
                   .undone = unless_empty(is_undone)};
  if (event.range.begin != event.range.end) {
    told.range = to_lsp(positions.positions(event.range));
  }
  if (event.kind == Kind::draw) {
    std::vector<DrawShare>& shares = told.odds.emplace();
    for (const std::optional<double>& chance : event.odds) {
      shares.push_back({chance.has_value(), chance.value_or(0), dlg::format_percent(chance.value_or(0))});
    }
  }
  return told;
}

PlayedRun run_of(const dlg::Player& player, std::size_t last, dlg::Encoding encoding) {
  const dlg::Recording& recording = player.recording();
  const std::vector<dlg::PlayEvent>& transcript = player.transcript();
  PlayedRun run{.seed = std::to_string(recording.seed),
                .code = dlg::replay_code(recording),
                .from = unless_empty(recording.what_if.from),
                .set = {recording.what_if.settings.begin(), recording.what_if.settings.end()},
                .omitted = static_cast<std::uint32_t>(transcript.size() - std::min(last, transcript.size())),
                .can_go_back = player.can_go_back()};
  dlg::PositionMap positions(player.story().flow.snapshot, encoding);
  const std::vector<bool> undone = undone_in(transcript);
  for (std::size_t i = run.omitted; i < transcript.size(); ++i) {
    run.transcript.push_back(played(transcript[i], undone[i], positions));
  }
  std::uint32_t number = 0;
  for (const dlg::MenuOption& option : player.menu()) {
    run.options.push_back({++number, option.label, option.is_open, to_lsp(positions.positions(option.range))});
  }
  for (const dlg::StateEntry& entry : player.state()) {
    const bool is_yes_or_no = entry.type && dlg::info(*entry.type).family == dlg::Family::truth;
    run.state.push_back({entry.name,
                         entry.type ? std::optional(std::string(dlg::info(*entry.type).name)) : std::nullopt,
                         entry.value, is_yes_or_no ? std::vector<std::string>{"yes", "no"} : entry.choices});
  }
  return run;
}

lsp::Deferred<PlayedRun> play(Session& session, const PlayParams& params) {
  const std::array moves{params.choose.has_value(), params.back.value_or(false), params.change.has_value(),
                         params.reroll.value_or(false)};
  if (std::ranges::count(moves, true) > 1) {
    refuse("Give at most one of choose, back, change and reroll.");
  }
  if (params.code && (params.from || params.set)) {
    refuse("A replay code holds its own start, so it takes no from or set.");
  }
  if (params.seed && params.reroll.value_or(false)) {
    refuse("A reroll picks its own seed, so it takes none.");
  }
  Document& document = open_script(session, params.text_document);
  return {[params, supposed = story_of(session, document).what_if(), snapshot = document.script->snapshot(),
           encoding = session.encoding](const std::stop_token& stop) {
    try {
      const dlg::Recording recording = recording_in(params, supposed);
      dlg::Player player(dlg::flow_of(snapshot, stop), recording.seed, recording.what_if);
      std::optional<std::string> misfit = player.replay(recording.inputs);
      // The input was meant for a menu that the run no longer reaches.
      if (const auto input = input_in(params); input && !misfit) {
        player.give(*input);
      }
      PlayedRun run = run_of(player, params.last.value_or(player.transcript().size()), encoding);
      run.misfit = std::move(misfit);
      return run;
    } catch (const std::invalid_argument& mistake) {
      // A damaged code, or a what-if or an input that does not fit.
      refuse(mistake.what());
    }
  }};
}

}  // namespace

void bind_play(Session& session) { session.endpoint.on("dialoguedown/play", session, play); }

}  // namespace server
