#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/studio/caveats.hpp"
#include "core/studio/gettext.hpp"
#include "core/studio/sheet_writer.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/neighbours.hpp"
#include "server/cli/solved_story.hpp"
#include "server/cli/story_loader.hpp"
#include "server/cli/studio/sent_file.hpp"
#include "server/cli/studio/solved_scripts.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

struct ExportedScript {
  std::string name;
  std::string path;
  dlg::ModelPtr model;
  // Empty if none were asked for.
  dlg::Chances chances;
};

// The scripts of the command line, or with --follow those that the one leads to.
class ExportedScripts {
 public:
  explicit ExportedScripts(const ExportOptions& options) : options_(options) {
    if (options.follow && options.paths.size() > 1) {
      throw std::invalid_argument("--follow takes one script: the one at which the story starts.");
    }
    if (options.follow) {
      loader_.emplace(StoryOptions{.path = options.paths[0], .follow = true, .player = options.player});
    }
  }

  CommandWorld& files() { return loader_ ? loader_->files() : files_; }

  // Gives the exit status.
  int for_each(bool solves, const std::function<void(const ExportedScript&)>& take) {
    Neighbours neighbours(files(), options_.paths);
    const auto take_solved = [&](const SolvedScript& script) {
      const dlg::StoryScript& source = script.figures.story().places.scripts[script.id];
      take({script.path, source.path, source.model, dlg::chances_in(script.figures, script.id)});
      if (script.opens_story) {
        for (const std::string& caveat : dlg::caveats_of_chances(script.figures)) {
          note_on_chances(script.path, caveat);
        }
        neighbours.note_what_is_left_out(script.path, script.figures);
      }
    };
    if (!loader_) {
      return solves ? for_each_solved_script(files_, options_.paths, options_.player, &dlg::Analysis::with_details,
                                             take_solved)
                    : for_each_script(files_, find_inputs(options_.paths),
                                      [&](const CheckedFile& file) { take({file.path, *file.script, file.model}); });
    }
    const dlg::Story story = loader_->load();
    const auto figures = solves ? std::optional(solved(story, &dlg::Analysis::with_details)) : std::nullopt;
    for (const dlg::ScriptId id : scripts_to_show(story)) {
      const dlg::StoryScript& script = story.places.scripts[id];
      const std::string name = loader_->name_of(script);
      figures ? take_solved({name, *figures, id, id == 0}) : take({name, script.path, script.model});
    }
    return loader_->status();
  }

 private:
  const ExportOptions& options_;
  CommandWorld files_{dlg::Severity::error};
  std::optional<StoryLoader> loader_;
};

int export_sheet(const ExportOptions& options) {
  dlg::SheetOptions wanted{options.speakers, options.kind};
  if (options.since) {
    wanted.since =
        read_sent_file(*options.since, "the old sheet", [](std::string_view csv) { return dlg::OldSheet(csv); });
  }
  // Without the mark, Excel reads the file in the computer's own code page.
  std::string_view mark = dlg::byte_order_mark;
  dlg::SheetWriter sheet(std::move(wanted), [&, is_on_screen = Terminal().is_interactive()](const std::string& row) {
    Terminal::print(std::string(std::exchange(mark, "")) + (is_on_screen ? printable(row) : row) + "\r\n");
  });
  ExportedScripts scripts(options);
  const int status = scripts.for_each(!options.no_chance, [&](const ExportedScript& script) {
    sheet.add(script.name, *script.model, script.chances);
    if (options.since) {
      scripts.files().index_game_of(script.path);
    }
  });
  std::ranges::for_each(sheet.finish(scripts.files().world()), complain);
  Terminal::flush();
  return status;
}

int export_template(const ExportOptions& options) {
  if (options.since || options.kind || !options.speakers.empty()) {
    throw std::invalid_argument("A template has every line, so --since, --speaker and --kind are only for the sheet.");
  }
  ExportedScripts scripts(options);
  std::vector<ExportedScript> all;
  const int status = scripts.for_each(false, [&](const ExportedScript& script) { all.push_back(script); });
  if (status == exit_trouble) {
    return status;
  }
  for (const ExportedScript& script : all) {
    scripts.files().index_game_of(script.path);
  }
  dlg::Template pot(scripts.files().world());
  for (const ExportedScript& script : all) {
    try {
      pot.add(script.name, script.path, *script.model);
    } catch (const std::invalid_argument& reason) {
      throw std::invalid_argument("cannot export " + script.name + ": " + reason.what());
    }
  }
  if (const std::string lack = pot.lack_of_ids(); !lack.empty()) {
    throw std::invalid_argument("Translations are matched by id, and ids are lacking for " + lack +
                                ". Run `dialogue-lsp ids` first.");
  }
  Terminal::print(pot.text());
  std::ranges::for_each(pot.notes(), complain);
  Terminal::flush();
  return status;
}

}  // namespace

int export_lines(const ExportOptions& options) {
  return options.format == ExportFormat::pot ? export_template(options) : export_sheet(options);
}

}  // namespace server
