#pragma once

// Which scripts and settings files lie under the workspace's folders, and which of them have changed.

#include <map>
#include <set>
#include <stop_token>

#include "server/files/disk.hpp"
#include "server/files/path_filter.hpp"
#include "server/files/spellings.hpp"
#include "server/system/file_system.hpp"

namespace server {

class ProjectFiles {
 public:
  // These only note where to look.
  void add_root(const lsp::Uri& root, Depth depth = Depth::any);
  void remove_root(const lsp::Uri& root);
  // A file or a folder, there or not.
  void suspect(const lsp::Uri& place);
  void suspect_all();
  bool has_suspects() const { return !suspects_.empty(); }

  // Gives the keys of the files that came, went or changed.
  std::set<std::string> look(const std::stop_token& stop);

  bool contains(const std::string& key) const { return stamps_.contains(key); }

 private:
  using Stamp = platform::FileStatus;

  // The nearest at or above the place.
  std::optional<lsp::Uri> root_of(const lsp::Uri& place) const;
  // Where to look after a change at a place: there, or at its root if a link to a folder lies between.
  lsp::Uri start_for(const lsp::Uri& place) const;
  std::vector<lsp::Uri> files_at(const lsp::Uri& place, const std::stop_token& stop);
  void look_in(const lsp::Uri& place, std::set<std::string>& changed, const std::stop_token& stop);

  std::map<lsp::Uri, Depth> roots_;
  // These last for one look. The filters are by root.
  std::optional<Spellings> spellings_;
  std::map<lsp::Uri, PathFilter> filters_;
  std::set<lsp::Uri> suspects_;
  std::map<std::string, Stamp> stamps_;
};

}  // namespace server
