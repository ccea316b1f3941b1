// What leaves the editor for actors, translators and readers. The client asks where, and writes the files.
#include <stdexcept>

#include "core/studio/caveats.hpp"
#include "core/studio/sheet_writer.hpp"
#include "core/studio/translation_folder.hpp"
#include "core/text/wording.hpp"
#include "server/convert/page.hpp"
#include "server/editor/whole_story.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

// As docs/protocol.md promises them. Each request reads only its own fields.
struct SendingParams {
  lsp::TextDocumentIdentifier text_document;
  std::optional<std::string> since;
  std::optional<std::string> catalog;
  std::optional<std::string> folder;
  std::optional<dlg::Bundle> present;
  std::optional<std::string> title;
  std::optional<bool> debug;
  LSP_FIELDS(text_document, since, catalog, folder, present, title, debug)
};

struct FileToWrite {
  std::string path;
  std::string text;
  LSP_FIELDS(path, text)
};

struct Parcel {
  std::string summary;
  std::vector<std::string> notes;
  std::optional<std::string> text;
  std::optional<lsp::WorkspaceEdit> edit;
  std::optional<std::vector<FileToWrite>> files;
  LSP_FIELDS(summary, notes, text, edit, files)
};

struct Sending {
  const SendingParams& params;
  const WholeStory& story;
  WorldView view;
  const std::stop_token& stop;

  // Gives how many there are, in words. `visit` takes a script's name in its story, its path and its model.
  template <typename Visit>
  std::string for_each_script(const Visit& visit) const {
    const std::vector<std::string> paths = story.scripts(view);
    dlg::Layout layout;
    layout.include(story.at_hand(), model_of(story.at_hand())->text.config);
    for (const std::string& path : paths) {
      try {
        visit(layout.place_of(path), path, *model_of(path));
      } catch (const std::invalid_argument& reason) {
        throw std::invalid_argument(layout.place_of(path) + " cannot be taken: " + reason.what() + ".");
      }
    }
    return dlg::count_of(paths.size(), "script");
  }

  dlg::ModelPtr model_of(const std::string& path) const {
    dlg::ModelPtr model = view.world.model(path);
    return model ? model : throw std::invalid_argument("it cannot be read");
  }
};

template <typename Read>
auto read_as(std::string_view what, const std::string& text, const Read& read) {
  try {
    return read(
        std::string_view(text).substr(text.starts_with(dlg::byte_order_mark) ? dlg::byte_order_mark.size() : 0));
  } catch (const std::invalid_argument& reason) {
    throw std::invalid_argument("That file cannot be taken as " + std::string(what) + ": " + reason.what());
  }
}

Parcel line_ids(const Sending& sending) {
  Parcel parcel;
  dlg::IdMakers makers(sending.view.world);
  std::vector<dlg::FileChange> changes;
  std::size_t lines = 0;
  sending.for_each_script([&](const std::string& name, const std::string& path, const dlg::ScriptModel& script) {
    dlg::IdChange ids = makers.give_ids(path, script);
    for (const std::uint32_t line : ids.unfit) {
      parcel.notes.push_back(name + ":" + std::to_string(line) + ": " + std::string(dlg::unfit_for_id));
    }
    lines += ids.added + ids.renewed;
    if (!ids.change.edits.empty()) {
      changes.push_back(std::move(ids.change));
    }
  });
  parcel.summary = lines == 0 ? "No line needs an id."
                              : "Gave ids to " + dlg::count_of(lines, "line") + " in " +
                                    dlg::count_of(changes.size(), "script") + ".";
  parcel.edit = changes.empty() ? std::nullopt : sending.view.edit(changes);
  return parcel;
}

Parcel line_sheet(const Sending& sending) {
  dlg::SheetOptions options;
  if (sending.params.since) {
    options.since =
        read_as("the old sheet", *sending.params.since, [](std::string_view csv) { return dlg::OldSheet(csv); });
  }
  const std::optional<dlg::Figures> figures =
      sending.story.has_what_if() ? std::nullopt : std::optional(sending.story.figures(sending.view, sending.stop));
  std::string csv(dlg::byte_order_mark);
  dlg::SheetWriter sheet(std::move(options), [&](const std::string& row) { csv.append(row).append("\r\n"); });
  const std::string scripts =
      sending.for_each_script([&](const std::string& name, const std::string& path, const dlg::ScriptModel& script) {
        const auto id = figures ? figures->story().places.find(path) : std::nullopt;
        sheet.add(name, id ? *figures->story().places.scripts[*id].model : script,
                  id ? dlg::chances_in(*figures, *id) : dlg::Chances());
      });
  std::vector<std::string> notes = sheet.finish(sending.view.world);
  for (std::string& caveat : figures ? dlg::caveats_of_chances(*figures)
                                     : std::vector<std::string>{"A what-if is on, so the sheet has no chances."}) {
    notes.push_back(std::move(caveat));
  }
  return {"The sheet has " + dlg::count_of(sheet.rows(), "row") + ", from " + scripts + ".", std::move(notes),
          std::move(csv)};
}

Parcel translation_template(const Sending& sending) {
  dlg::Template pot(sending.view.world);
  const std::string scripts =
      sending.for_each_script([&](const std::string& name, const std::string& path, const dlg::ScriptModel& script) {
        pot.add(name, path, script);
      });
  if (const std::string lack = pot.lack_of_ids(); !lack.empty()) {
    throw std::invalid_argument("Translations are matched by id, and ids are lacking for " + lack + ".");
  }
  return {"The template has " + dlg::count_of(pot.entries(), "line") + ", from " + scripts + ".", pot.notes(),
          pot.text()};
}

Parcel translated_story(const Sending& sending) {
  const SendingParams& params = sending.params;
  if (!params.catalog || !params.folder) {
    throw std::invalid_argument("A translation needs a catalog and a folder.");
  }
  const dlg::TranslatedStory story = dlg::translate(sending.view.world, sending.story.scripts(sending.view),
                                                    read_as("translations", *params.catalog, dlg::read_catalog));
  const lsp::Uri folder(*params.folder);
  dlg::FolderPlan plan = dlg::plan_folder(story, sending.view.world.files, {folder.key(), std::string(folder.name())},
                                          params.present.value_or(dlg::Bundle()));
  Parcel parcel{.summary = story.summary(), .notes = std::move(plan.notes), .files = std::vector<FileToWrite>()};
  for (const dlg::Untranslated& line : story.untranslated) {
    parcel.notes.push_back(line.place + ":" + std::to_string(line.line) + ": " + line.message);
  }
  for (auto& [place, text] : plan.writes) {
    parcel.files->push_back({place, std::move(text)});
  }
  return parcel;
}

Parcel draft_page(const Sending& sending) {
  const dlg::Story story = dlg::link(sending.view.world, {sending.story.at_hand()});
  const std::optional<std::string> note = note_on_page(story);
  return {"The page plays " + dlg::count_of(story.onward.scripts, "script") + ".",
          note ? std::vector{*note} : std::vector<std::string>(),
          page_head(story, dlg::Scope::story, sending.params.title.value_or(""), sending.params.debug.value_or(false))};
}

template <Parcel (*Make)(const Sending&)>
lsp::Deferred<Parcel> send_out(Session& session, const SendingParams& params) {
  return {[params, story = WholeStory(session, params.text_document)](const std::stop_token& stop) {
    try {
      return Make({params, story, story.view_of_game(stop), stop});
    } catch (const std::invalid_argument& reason) {
      throw lsp::Error(lsp::ErrorCode::request_failed, reason.what());
    }
  }};
}

}  // namespace

void bind_sending(Session& session) {
  session.endpoint.on("dialoguedown/lineIds", session, send_out<line_ids>);
  session.endpoint.on("dialoguedown/sheet", session, send_out<line_sheet>);
  session.endpoint.on("dialoguedown/template", session, send_out<translation_template>);
  session.endpoint.on("dialoguedown/translate", session, send_out<translated_story>);
  session.endpoint.on("dialoguedown/page", session, send_out<draft_page>);
}

}  // namespace server
