// Usage: core_bench [BENCHMARK OPTION...] STORY...
// The core with no protocol around it, on stories from make_story.py.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

#include "core/check/script.hpp"
#include "core/ide/highlight.hpp"
#include "core/ide/hover/hover.hpp"

namespace {

using dlg::Offset;

// Just after the first such words in the second half of the story.
Offset after(const std::string& story, std::string_view words) {
  return static_cast<Offset>(story.find(words, story.size() / 2) + words.size());
}

void open_story(benchmark::State& state, const std::string& story) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(dlg::Script(story).diagnostics());
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(story));
}

// Types and deletes in turns, so an iteration is one keystroke.
void keystroke(benchmark::State& state, const std::string& story, std::string_view words, std::string_view key) {
  dlg::Script script(story);
  const Offset at = after(story, words);
  for (bool typed = false; state.KeepRunning(); typed = !typed) {
    script.edit({at, typed ? at + dlg::length(key) : at}, typed ? "" : key);
    benchmark::DoNotOptimize(script.diagnostics());
  }
}

void hover(benchmark::State& state, const std::string& story) {
  const dlg::Script script(story);
  const Offset at = after(story, "- `5");
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(dlg::hover_at(script.snapshot(), at, dlg::MarkupKind::markdown));
  }
}

void all_tokens(benchmark::State& state, const std::string& story) {
  const dlg::Script script(story);
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(dlg::tokens_in(script.snapshot(), {0, dlg::length(story)}, dlg::Encoding::utf16));
  }
}

void register_story(const std::string& story) {
  const std::string size = "/" + std::to_string(std::ranges::count(story, '\n')) + " lines";
  const auto add = [&](const std::string& name, auto function, auto... arguments) {
    benchmark::RegisterBenchmark((name + size).c_str(), function, story, arguments...)->Unit(benchmark::kMicrosecond);
  };
  add("open", open_story);
  add("letter in speech", keystroke, "\nMira: ", "x");
  add("letter in a name", keystroke, "\nMira", "x");
  add("letter in a heading", keystroke, "\n# Scene", "x");
  add("digit in a weight", keystroke, "- `30", "0");
  add("enter", keystroke, "\nMira: ", "\n");
  add("hover", hover);
  add("all tokens", all_tokens);
}

}  // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  for (int index = 1; index < count; ++index) {
    std::ostringstream story;
    story << std::ifstream(arguments[index], std::ios::binary).rdbuf();
    register_story(story.str());
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
