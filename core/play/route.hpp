#pragma once

// Can it happen, and how?

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/inquiry.hpp"
#include "core/play/player.hpp"

namespace dlg {

// The run of the entry's story, played up to the menu after the trace's last choice.
std::unique_ptr<Player> play_trace(const World& world, const Entry& entry, const Trace& trace,
                                   const std::stop_token& stop = {});

struct FoundRoute {
  Verdict verdict = Verdict::unknown;
  Trace trace;
  // Unless it is possible.
  std::string reason;
};

// Both throw Stopped.
FoundRoute find_route(const Story& story, StepRef place, const std::stop_token& stop = {});

struct Tour {
  std::vector<Trace> runs;
  // Of the lines that a player could read, in the order of the story.
  std::vector<StepRef> impossible;
  std::vector<StepRef> unknown;
};

// A few runs that between them hear every line that can be heard.
Tour find_tour(const Story& story, const std::stop_token& stop = {});

}  // namespace dlg
