#pragma once

#include "core/project/project.hpp"
#include "server/editor/session.hpp"

namespace server {

// The settings files that the editor has open, whose buffers are what an edit to them must fit.
class OpenSettings {
 public:
  explicit OpenSettings(const Session& session) {
    for (const auto& [uri, document] : session.workspace.documents()) {
      if (document.is_settings && document.script) {
        buffers_.emplace(uri.key(), document.script->snapshot());
      }
    }
  }

  void lay_over(dlg::Project& project) const {
    project.read = [buffers = buffers_, from_disk = project.read](const std::string& file) {
      const auto buffer = buffers.find(file);
      return buffer != buffers.end() ? buffer->second.text() : from_disk(file);
    };
  }

 private:
  std::map<std::string, dlg::Snapshot> buffers_;
};

}  // namespace server
