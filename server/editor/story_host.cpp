#include "server/editor/story_host.hpp"

#include "core/world/paths.hpp"
#include "protocol/types/window.hpp"
#include "server/editor/publish.hpp"
#include "server/editor/world_view.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

constexpr std::string_view what_if_changed = "dialoguedown/whatIfChanged";

// A notification in VS Code turns [text](target) into a link.
std::string without_links(std::string text) {
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at)) {
    text.insert(++at, " ");
  }
  return text;
}

}  // namespace

StoryReading read_story(const dlg::World& world, dlg::Entry entry, const dlg::Story* earlier,
                        const std::stop_token& stop) {
  const auto linked = [&] { return std::make_shared<dlg::StudiedStory>(dlg::link(world, entry, stop)); };
  try {
    return {linked()};
  } catch (const dlg::WhatIfMistake& mistake) {
    const dlg::WhatIf supposed = std::exchange(entry.what_if, {});
    const auto plain = linked();
    entry.what_if = supposed;
    entry.what_if.settings = earlier != nullptr ? dlg::renamed_settings(*earlier, *plain) : supposed.settings;
    const StoryReading renamed = entry.what_if != supposed ? read_story(world, entry, nullptr, stop) : StoryReading{};
    return renamed.story ? renamed : StoryReading{plain, mistake.what()};
  }
}

std::shared_ptr<StoryHost> StoryHost::make(Session& session, lsp::Uri uri, std::string start) {
  auto host = std::make_shared<StoryHost>(session, std::move(uri), std::move(start));
  host->board_->notice.depth = StoryDepth::what_if;
  host->board_->ask = [&loop = session.loop, weak = host->weak_from_this()](bool is_outdated) {
    loop.post([weak, is_outdated] {
      if (const auto asked = weak.lock(); asked && is_outdated) {
        asked->outdate({});
      } else if (asked) {
        asked->want();
      }
    });
  };
  return host;
}

void StoryHost::start_at(const std::string& start) {
  if (std::exchange(start_, start) != start) {
    outdate(typing_pause);
  }
}

PendingStory StoryHost::pending(const std::string& path, const std::shared_ptr<const void>& edition) const {
  return {board_, edition ? edition : board_, path};
}

WhatIfState StoryHost::what_if_for(const lsp::Uri& script) const {
  return {session_.workspace.spelling(script), spelling(), what_if_.is_on() ? story_.get() : nullptr, script.key()};
}

void StoryHost::outdate(std::chrono::milliseconds pause, const Document* edited) {
  reading_.cancel();
  is_current_ = false;
  post(what_if_.is_on() ? StoryDepth::nothing : StoryDepth::what_if);
  const std::size_t open = members().size();
  is_wanted_ = open > 0 && (is_wanted_ || what_if_.is_on());
  if (is_wanted_) {
    owes_refresh_ = owes_refresh_ || edited == nullptr || open > 1;
    read_after(pause);
  } else if (solve_ && !solve_->is_over()) {
    solve_.reset();
  }
}

void StoryHost::suppose(std::shared_ptr<const dlg::StudiedStory> story) {
  const dlg::WhatIf before = what_if_;
  what_if_ = {};
  if (story) {
    take_story(std::move(story));
  }
  if (what_if_ != before) {
    request_odds_refreshes(session_);
  }
  outdate({});
  owes_refresh_ = false;
  announce_what_if();
}

void StoryHost::give_up() {
  reading_.cancel();
  solve_.reset();
  post(StoryDepth::settled);
}

StoryHost::Members StoryHost::members() const {
  Members found;
  for (const auto& [uri, document] : session_.workspace.documents()) {
    if (document.story.get() == this && document.settings.config.standing != dlg::Standing::unreadable) {
      found.push_back(uri);
    }
  }
  return found;
}

void StoryHost::want() {
  if (!std::exchange(is_wanted_, true)) {
    read_after({});
  }
}

void StoryHost::read_after(std::chrono::milliseconds pause) {
  reading_.restart(session_.loop, pause, [this] {
    if (std::exchange(owes_refresh_, false)) {
      request_odds_refreshes(session_);
    }
    return reading_work();
  });
}

BackgroundJob::Work StoryHost::reading_work() {
  dlg::Entry entry{start_, what_if_};
  std::ranges::transform(members(), std::back_inserter(entry.others), &lsp::Uri::key);
  return [this, world = PendingWorld(session_).now().world, entry, earlier = what_if_.is_on() ? story_ : nullptr,
          solved = solve_ ? solve_->program() : nullptr](const std::stop_token& stop) {
    StoryReading reading;
    std::shared_ptr<const dlg::Program> program;
    containing_faults("A story could not be read", [&] {
      reading = read_story(world, entry, earlier.get(), stop);
      program = std::make_shared<dlg::Program>(reading.story->onward_program());
    });
    return [this, reading, program = program && solved && *program == *solved ? solved : program] {
      take_reading(reading, program);
    };
  };
}

void StoryHost::take_reading(const StoryReading& reading, const std::shared_ptr<const dlg::Program>& program) {
  if (!program || session_.endpoint.has_shut_down()) {
    give_up();
    return;
  }
  take_story(reading.story);
  is_current_ = true;
  announce_what_if(reading.misfit);
  if (reading.misfit) {
    request_odds_refreshes(session_);
    session_.endpoint.notify(
        "window/showMessage",
        lsp::ShowMessageParams{lsp::MessageType::warning,
                               without_links("The what-if no longer fits, so it is off. " + *reading.misfit)});
  }
  if (!solve_ || solve_->program() != program) {
    log(LogLevel::debug, "Solving " + spelling());
    solve_.emplace(session_.loop, program, [this] { take_solve_news(); });
  }
  share_solve();
}

void StoryHost::take_story(std::shared_ptr<const dlg::StudiedStory> story) {
  what_if_ = story->what_if.is_on() ? story->what_if : dlg::WhatIf{};
  // Freeing a long story is no work for the loop.
  session_.loop.post_to_background([outdated = std::exchange(story_, std::move(story))] {});
}

void StoryHost::take_solve_news() {
  if (!solve_->failure().empty()) {
    const std::string message = "The odds of " + std::string(dlg::file_name(start_)) +
                                " could not be worked out: " + solve_->failure() + ". The rest goes on as before.";
    log(LogLevel::error, message);
    session_.endpoint.notify("window/showMessage",
                             lsp::ShowMessageParams{lsp::MessageType::error, without_links(message)});
  }
  share_solve();
  if (solve_->has_sharpened()) {
    request_odds_refreshes(session_);
  }
}

void StoryHost::share_solve() {
  if (!is_current_) {
    return;
  }
  // The first figures of a large story have details too, though rough ones.
  const StoryDepth partly = !solve_->odds()           ? StoryDepth::what_if
                            : solve_->odds()->details ? StoryDepth::details
                                                      : StoryDepth::scenes;
  post(solve_->is_over() ? StoryDepth::settled : partly,
       solve_->odds() ? std::optional(dlg::Figures(story_, solve_->odds())) : std::nullopt);
}

void StoryHost::post(StoryDepth depth, std::optional<dlg::Figures> figures) {
  std::unique_lock lock(board_->mutex);
  board_->notice = {depth, what_if_, std::move(figures)};
  lock.unlock();
  session_.endpoint.resume_postponed();
}

void StoryHost::announce_what_if(const std::optional<std::string>& reason) {
  const auto state_for = [&](const lsp::Uri& script) {
    WhatIfState state = what_if_for(script);
    state.reason = reason;
    return state;
  };
  const Members open = members();
  for (const lsp::Uri& uri : open) {
    tell_what_if(session_, *session_.workspace.find(uri), state_for(uri));
  }
  // A client that keeps what-ifs must hear that one was dropped, whatever is open.
  if (open.empty() && reason) {
    session_.endpoint.notify(what_if_changed, state_for(lsp::Uri::of_key(start_)));
  }
}

void tell_what_if(Session& session, Document& document, const WhatIfState& state) {
  const std::string told = state.from || !state.set.empty() ? lsp::to_json(state) : "";
  if (std::exchange(document.told_what_if, told) != told) {
    session.endpoint.notify(what_if_changed, state);
  }
}

}  // namespace server
