#pragma once

// The open documents and their settings. It belongs to the loop's thread.

#include <map>
#include <set>

#include "protocol/types/basic.hpp"
#include "server/editor/document.hpp"

namespace server {

class Workspace {
 public:
  struct Edit {
    // Nothing for the whole text.
    std::optional<dlg::PositionRange> range;
    std::string_view text;
  };
  struct Changes {
    // Those whose diagnostics may differ, open or not.
    std::set<lsp::Uri> files;
    // A script has another configuration, and so perhaps other tokens and hints.
    bool reconfigured = false;
    std::set<lsp::Uri> closed;
    bool suspects_disk = false;
    // A script that is not open may have changed, or its settings.
    bool touches_closed_files = false;
  };

  void open(std::string spelling, std::int32_t version, std::string_view text);
  // Each edit applies to the outcome of the one before.
  void change(const lsp::Uri& uri, std::int32_t version, const std::vector<Edit>& edits, dlg::Encoding encoding);
  void close(const lsp::Uri& uri);
  // For a client that tells us of no change on disk.
  void suspect_disk() { changes_.suspects_disk = true; }
  void note_change_on_disk(const lsp::Uri& uri) { changes_.touches_closed_files |= !documents_.contains(uri); }
  // An editor may keep a tab under its old name when only the case of that has changed.
  void follow_respellings();
  void reread_settings() { settings_.reread_all(); }

  // Carries all that happened since the last call through to the scripts that it affects.
  Changes settle();

  // As the disk spells it, if it is open.
  lsp::Uri uri_of(const std::string& spelling) const;
  Document* find(const lsp::Uri& uri);
  // Null unless it is open, and is analysed as a script.
  Document* find_script(const lsp::TextDocumentIdentifier& identifier);
  const std::map<lsp::Uri, Document>& documents() const { return documents_; }
  const SettingsCache& settings() const { return settings_; }
  // As the client spells it, where that is known.
  std::string spelling(const lsp::Uri& uri) const;

 private:
  void note_new_text(const lsp::Uri& uri, const Document& document);
  void reconfigure_scripts(Changes& changes);

  std::map<lsp::Uri, Document> documents_;
  // By the client's URI, for the documents whose file the disk spells otherwise.
  std::map<lsp::Uri, lsp::Uri> respelt_;
  SettingsCache settings_;
  Changes changes_;
};

}  // namespace server
