#include <algorithm>
#include <array>
#include <limits>

#include "core/fix/refactor/story_start.hpp"
#include "core/play/player.hpp"
#include "core/play/replay_code.hpp"
#include "core/play/route.hpp"
#include "core/story/named_place.hpp"
#include "core/text/numbers.hpp"
#include "server/convert/places.hpp"
#include "server/editor/play_messages.hpp"
#include "server/editor/stories.hpp"
#include "server/editor/world_view.hpp"
#include "server/handlers/handlers.hpp"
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

dlg::Recording recording_in(const PlayParams& params, const PendingStory& story) {
  dlg::Recording recording;
  if (params.code) {
    recording = dlg::read_replay_code(*params.code);
  } else {
    const dlg::WhatIf given = what_if_in(params.from, params.set);
    const dlg::WhatIf supposed = story.await(StoryDepth::what_if).what_if;
    recording.what_if = params.from ? given : supposed;
    recording.what_if.settings = (params.set ? given : supposed).settings;
  }
  if (!params.code || params.seed || params.reroll.value_or(false)) {
    recording = {.seed = params.seed ? seed_in(*params.seed) : new_seed(recording.seed),
                 .what_if = recording.what_if,
                 .scope = recording.is_dd1() ? dlg::Scope::draft : recording.scope,
                 .story = recording.story};
  }
  return recording;
}

// From the start of the new run.
dlg::Recording recording_to(const dlg::World& world, dlg::Entry entry, const std::string& target, std::uint32_t line,
                            const std::stop_token& stop) {
  entry.others = {target};
  const dlg::Story story = dlg::link(world, entry, stop);
  const std::optional<dlg::ScriptId> script = story.places.find(target);
  if (!script) {
    refuse("That line is in no script of this story.");
  }
  const dlg::FoundRoute route = dlg::find_route(story, dlg::step_on_line(story, *script, line), stop);
  if (route.verdict != dlg::Verdict::possible) {
    refuse(
        (route.verdict == dlg::Verdict::impossible ? "No run comes to line " : "No run was found that comes to line ") +
        std::to_string(line + 1) + ". " + route.reason);
  }
  return dlg::play_trace(world, entry, route.trace, stop)->recording();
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
std::optional<T> text_unless_empty(const T& value) {
  return value == T() ? std::nullopt : std::optional(value);
}

PlayedEvent played(const dlg::PlayEvent& event, bool is_undone) {
  PlayedEvent told{.kind = event.kind_name(),
                   .name = text_unless_empty(event.name),
                   .text = text_unless_empty(event.text),
                   .number = text_unless_empty(static_cast<std::uint32_t>(event.number)),
                   .undone = text_unless_empty(is_undone),
                   .fixed = text_unless_empty(event.is_fixed)};
  if (event.kind == dlg::PlayEvent::Kind::draw) {
    std::vector<DrawShare>& shares = told.odds.emplace();
    for (const std::optional<double>& chance : event.odds) {
      shares.push_back({chance.has_value(), chance.value_or(0), dlg::format_percent(chance.value_or(0))});
    }
  }
  return told;
}

PlayedRun run_of(const dlg::Player& player, std::size_t last, const WorldView& view) {
  const dlg::Recording& recording = player.recording();
  const std::vector<dlg::PlayEvent>& transcript = player.transcript();
  PlayedRun run{.seed = std::to_string(recording.seed),
                .code = dlg::replay_code(recording),
                .from = text_unless_empty(recording.what_if.from),
                .set = {recording.what_if.settings.begin(), recording.what_if.settings.end()},
                .omitted = static_cast<std::uint32_t>(transcript.size() - std::min(last, transcript.size())),
                .can_go_back = player.can_go_back()};
  const dlg::SourceMap& places = player.story().places;
  dlg::Locator locator(places, view.world.encoding);
  const auto locate = [&](auto& told, dlg::Location place) {
    told.uri = view.uri_of(places.scripts[place.script].path);
    told.range = to_lsp(locator.positions(place));
  };
  const std::vector<bool> undone = dlg::undone_in(transcript);
  for (std::size_t i = run.omitted; i < transcript.size(); ++i) {
    run.transcript.push_back(played(transcript[i], undone[i]));
    if (!transcript[i].place.range.empty()) {
      locate(run.transcript.back(), transcript[i].place);
    }
  }
  for (std::uint32_t i = 0; i < player.menu().size(); ++i) {
    const dlg::MenuOption& option = player.menu()[i];
    run.options.push_back({.number = i + 1,
                           .label = option.label,
                           .open = option.is_open,
                           .reason = option.is_open ? std::nullopt : std::optional(player.why_closed(i))});
    locate(run.options.back(), option.place);
  }
  for (const dlg::Settable& key : player.settables()) {
    run.state.push_back(
        {key.name,
         key.variable != nullptr ? std::optional<std::string>(dlg::info(key.variable->type).name) : std::nullopt,
         player.value_of(key.name), key.choices()});
  }
  return run;
}

std::optional<StartOffer> offer_for(const dlg::Player& player, const WorldView& view) {
  const dlg::StoryScript& script = player.story().places.scripts[0];
  const std::optional<dlg::Fix> fix =
      player.has_missed_script(view.world.files)
          ? dlg::start_story_here({script.path, script.model->text, script.model->index, view.world})
          : std::nullopt;
  const std::optional<lsp::WorkspaceEdit> edit = fix ? view.edit(fix->other_files) : std::nullopt;
  return edit ? std::optional(StartOffer{fix->title, *edit}) : std::nullopt;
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
  if (params.to && (params.code || params.seed || std::ranges::count(moves, true) > 0)) {
    refuse("A run to a line is a new one, so it takes no code, seed or move.");
  }
  if (params.seed && params.reroll.value_or(false)) {
    refuse("A reroll picks its own seed, so it takes none.");
  }
}

lsp::Deferred<PlayedRun> play(Session& session, const PlayParams& params) {
  refuse_conflicts(params);
  const ScriptAtHand script = script_at_hand(session, params.text_document);
  return {[params, story = script.story, path = script.uri.key(), story_uri = script.host->spelling(),
           target = params.to ? session.workspace.uri_of(params.to->uri).key() : "",
           pending = PendingWorld(session)](const std::stop_token& stop) {
    try {
      dlg::Recording recording = recording_in(params, story);
      const WorldView& view = pending.now();
      if (params.to) {
        recording = recording_to(view.world, {path, recording.what_if}, target, params.to->line, stop);
      }
      dlg::Player player(view.world, path, recording, stop);
      std::optional<std::string> misfit = player.replay(recording.inputs, {.stop = stop});
      // A run that was cut short is not at the menu that the input was meant for.
      if (const auto input = input_in(params); input && !misfit && !stop.stop_requested()) {
        player.give(*input);
      }
      PlayedRun run = run_of(player, params.last.value_or(player.transcript().size()), view);
      run.story = story_uri;
      run.misfit = std::move(misfit);
      run.offer = offer_for(player, view);
      return run;
    } catch (const std::invalid_argument& mistake) {
      // A damaged code, or a what-if or an input that does not fit.
      refuse(mistake.what());
    } catch (const dlg::Stopped&) {
      throw lsp::Error(lsp::ErrorCode::content_modified, "The search for a route was stopped.");
    }
  }};
}

}  // namespace

void bind_play(Session& session) { session.endpoint.on("dialoguedown/play", session, play); }

}  // namespace server
