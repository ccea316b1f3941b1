#include <algorithm>
#include <array>
#include <limits>

#include "core/play/player.hpp"
#include "core/studio/whole_story.hpp"
#include "core/text/numbers.hpp"
#include "server/convert/places.hpp"
#include "server/editor/play_messages.hpp"
#include "server/editor/project_view.hpp"
#include "server/editor/story_keeper.hpp"
#include "server/files/script_loader.hpp"
#include "server/handlers/handlers.hpp"
#include "server/handlers/what_if_params.hpp"
#include "server/system/seed.hpp"

namespace server {
namespace {

[[noreturn]] void refuse(const std::string& reason) { throw lsp::Error(lsp::ErrorCode::invalid_params, reason); }

std::uint64_t seed_in(const std::string& text) {
  const std::optional<std::uint64_t> seed = dlg::read_digits<std::uint64_t>(text);
  if (!seed) {
    refuse("A seed is a whole number from 0 to " + std::to_string(std::numeric_limits<std::uint64_t>::max()) + ".");
  }
  return *seed;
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

template <typename T>
std::optional<T> unless_empty(const T& value) {
  return value == T() ? std::nullopt : std::optional(value);
}

PlayedEvent played(const dlg::PlayEvent& event, bool is_undone, dlg::PositionMap& positions) {
  PlayedEvent told{.kind = event.kind_name(),
                   .name = unless_empty(event.name),
                   .text = unless_empty(event.text),
                   .number = unless_empty(static_cast<std::uint32_t>(event.number)),
                   .undone = unless_empty(is_undone)};
  if (event.range.begin != event.range.end) {
    told.range = to_lsp(positions.positions(event.range));
  }
  if (event.kind == dlg::PlayEvent::Kind::draw) {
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
  const std::vector<bool> undone = dlg::undone_in(transcript);
  for (std::size_t i = run.omitted; i < transcript.size(); ++i) {
    run.transcript.push_back(played(transcript[i], undone[i], positions));
  }
  for (std::uint32_t i = 0; i < player.menu().size(); ++i) {
    const dlg::MenuOption& option = player.menu()[i];
    run.options.push_back({i + 1, option.label, option.is_open, to_lsp(positions.positions(option.range)),
                           option.is_open ? std::nullopt : std::optional(player.why_closed(i))});
  }
  for (const dlg::StateEntry& entry : player.state()) {
    run.state.push_back({entry.name,
                         entry.type ? std::optional(std::string(dlg::info(*entry.type).name)) : std::nullopt,
                         entry.value, entry.choices});
  }
  return run;
}

std::optional<RunContinuation> continuation_in(const ProjectView& view, const lsp::Uri& script,
                                               const dlg::Player& player) {
  const std::optional<dlg::Continuation> next = dlg::continuation_of(
      player, script.key(), [&](const std::string& path) { return load_with_settings(view.project, path); });
  if (!next) {
    return std::nullopt;
  }
  const auto& [from, settings] = next->what_if;
  return RunContinuation{view.uri_of(next->path), from, {settings.begin(), settings.end()}};
}

void refuse_conflicts(const PlayParams& params) {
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
}

lsp::Deferred<PlayedRun> play(Session& session, const PlayParams& params) {
  refuse_conflicts(params);
  Document& document = open_script(session, params.text_document);
  return {[params, supposed = story_of(session, document).what_if(), snapshot = document.script->snapshot(),
           pending = PendingProject(session), encoding = session.encoding](const std::stop_token& stop) {
    try {
      const dlg::Recording recording = recording_in(params, supposed);
      dlg::Player player(dlg::flow_of(snapshot, stop), recording.seed, recording.what_if);
      std::optional<std::string> misfit = player.replay(recording.inputs, {.stop = stop});
      // A run that was cut short is not at the menu that the input was meant for.
      if (const auto input = input_in(params); input && !misfit && !stop.stop_requested()) {
        player.give(*input);
      }
      PlayedRun run = run_of(player, params.last.value_or(player.transcript().size()), encoding);
      run.misfit = std::move(misfit);
      run.continuation = continuation_in(pending.now(), lsp::Uri(params.text_document.uri), player);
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
