// The module inside a published page. Its first input is the story, and each later one a move. page/player.ts is its
// other half.
#include <algorithm>
#include <memory>
#include <set>

#include "core/play/player.hpp"
#include "core/play/replay_code.hpp"
#include "core/text/numbers.hpp"
#include "protocol/codec.hpp"
#include "server/convert/page.hpp"
#include "server/system/seed.hpp"
#include "server/wasm/host.hpp"

namespace server {
namespace {

using Event = dlg::PlayEvent::Kind;

// With none of these, a new run starts.
struct Move {
  std::optional<std::string> code;
  std::optional<std::uint32_t> choose;
  std::optional<bool> back;
  LSP_FIELDS(code, choose, back)
};

// Words of one look.
struct Stretch {
  std::string text;
  // A bit for each dlg::Style.
  std::uint32_t styles = 0;
  LSP_FIELDS(text, styles)
};

struct Entry {
  std::string_view kind;
  std::string name;
  std::vector<Stretch> words;
  LSP_FIELDS(kind, name, words)
};

struct Option {
  std::uint32_t number = 0;
  std::vector<Stretch> words;
  // Why it is closed.
  std::optional<std::string> reason;
  LSP_FIELDS(number, words, reason)
};

struct Variable {
  std::string name;
  std::string value;
  LSP_FIELDS(name, value)
};

struct Run {
  std::string code;
  std::vector<Entry> entries;
  std::vector<Option> options;
  bool can_go_back = false;
  std::vector<Variable> state;
  // Why the move was not made, or not all of it.
  std::optional<std::string> trouble;
  LSP_FIELDS(code, entries, options, can_go_back, state, trouble)
};

std::vector<Stretch> stretches_of(const std::string& text, const std::vector<dlg::StyledPart>& styles = {}) {
  std::set<dlg::Offset> cuts{dlg::length(text)};
  for (const dlg::StyledPart& part : styles) {
    cuts.insert({std::min(part.range.begin, dlg::length(text)), std::min(part.range.end, dlg::length(text))});
  }
  cuts.erase(0);
  std::vector<Stretch> stretches;
  dlg::Offset start = 0;
  for (const dlg::Offset end : cuts) {
    Stretch& stretch = stretches.emplace_back(text.substr(start, end - start));
    for (const dlg::StyledPart& part : styles) {
      stretch.styles |= part.range.contains(start) ? 1U << static_cast<unsigned>(part.style) : 0;
    }
    start = end;
  }
  return stretches;
}

std::string odds_in(const dlg::PlayEvent& draw) {
  std::string odds;
  for (const std::optional<double>& chance : draw.odds) {
    odds += (odds.empty() ? "" : " / ") + (chance ? dlg::format_percent(*chance) : "closed");
  }
  return odds + (draw.number > 0 ? ": option " + std::to_string(draw.number) + " won" : ": nothing is drawn");
}

class Page {
 public:
  explicit Page(PageStory story) : story_(std::move(story)), world_(dlg::bundle_world(std::move(story_.files))) {}

  Run answer(const Move& move) {
    std::optional<std::string> trouble;
    try {
      trouble = make(move);
    } catch (const std::invalid_argument& mistake) {
      trouble = mistake.what();
    }
    if (!player_) {
      make({});
    }
    Run run{dlg::replay_code(player_->recording()), entries(), options(), player_->can_go_back(), {}, trouble};
    for (const dlg::Settable& key : player_->settables()) {
      if (const std::optional<std::string> value = story_.debug ? player_->value_of(key.name) : std::nullopt) {
        run.state.push_back({key.name, *value});
      }
    }
    return run;
  }

 private:
  std::optional<std::string> make(const Move& move) {
    if (move.choose || move.back) {
      player_->give(move.choose ? dlg::PlayInput{.option = *move.choose} : dlg::PlayInput{dlg::PlayInput::Kind::back});
      return std::nullopt;
    }
    const dlg::Recording recording =
        move.code
            ? dlg::read_replay_code(*move.code)
            : dlg::Recording{.seed = new_seed(), .scope = story_.follow ? dlg::Scope::following : dlg::Scope::story};
    auto player = std::make_unique<dlg::Player>(world_, dlg::bundled_path(story_.start), recording);
    if (player->is_of_another_story()) {
      return std::string(dlg::another_story);
    }
    player_ = std::move(player);
    const bool fits = !player_->replay(recording.inputs);
    // The core's reason has line numbers, which are not those of the writer's scripts.
    return fits ? std::nullopt : std::optional<std::string>("That code fits this draft only up to here.");
  }

  std::vector<Entry> entries() const {
    const std::vector<dlg::PlayEvent>& transcript = player_->transcript();
    const std::vector<bool> undone = dlg::undone_in(transcript);
    std::vector<Entry> shown;
    for (std::size_t i = 0; i < transcript.size(); ++i) {
      const dlg::PlayEvent& event = transcript[i];
      const bool is_story = event.kind == Event::scene || event.kind == Event::line || event.kind == Event::choice ||
                            event.kind == Event::ending || event.kind == Event::stop;
      const bool is_working = event.kind == Event::command || event.kind == Event::draw || event.kind == Event::guess ||
                              event.kind == Event::setting;
      if (undone[i] || !(is_story || (is_working && story_.debug))) {
        continue;
      }
      // An option's words are spoken once it is chosen, and a reader needs them only once.
      if (event.kind == Event::line && i > 0 && transcript[i - 1].kind == Event::choice &&
          transcript[i - 1].text == event.text) {
        shown.back().name = name_in(event);
      } else {
        shown.push_back({event.kind_name(), name_in(event),
                         stretches_of(event.kind == Event::draw ? odds_in(event) : event.text, event.styles)});
      }
    }
    return shown;
  }

  // Narration is set without its default speaker's name.
  std::string name_in(const dlg::PlayEvent& event) const {
    if (event.kind != Event::line) {
      return event.name;
    }
    const std::vector<dlg::NodeRef> path =
        player_->story().places.scripts[event.place.script].model->text.path_at(event.place.range.begin);
    const auto line = std::ranges::find(path, dlg::Kind::line, &dlg::NodeRef::kind);
    return line != path.end() && line->child(dlg::Kind::prefix) ? event.name : "";
  }

  std::vector<Option> options() const {
    std::vector<Option> shown;
    for (std::uint32_t i = 0; i < player_->menu().size(); ++i) {
      if (const dlg::MenuOption& option = player_->menu()[i]; option.is_open || story_.debug) {
        shown.push_back({i + 1, stretches_of(option.label, option.styles),
                         option.is_open ? std::nullopt : std::optional(player_->why_closed(i))});
      }
    }
    return shown;
  }

  PageStory story_;
  dlg::World world_;
  std::unique_ptr<dlg::Player> player_;
};

std::optional<Page> the_page;

}  // namespace

extern "C" void EXPORTED(take_input)() {
  lsp::ParsedJson input = lsp::parse_json(host::take_bytes());
  if (!the_page) {
    the_page.emplace(lsp::from_json<PageStory>(input.value));
    return;
  }
  const std::string run = lsp::to_json(the_page->answer(lsp::from_json<Move>(input.value)));
  host::send_message(run.data(), run.size(), "", 0);
}

}  // namespace server
