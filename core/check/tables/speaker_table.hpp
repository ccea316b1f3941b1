#pragma once

#include <vector>

#include "core/check/finding.hpp"
#include "core/check/tables/name_table.hpp"
#include "core/config/cast.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// A script's speakers. Names that never meet an id or `##default` need no binding, so typing one costs a lookup.
class SpeakerTable {
 public:
  void note(NodeRef prefix, Change change);
  // Must follow any changes, before the table is read.
  void refresh(const Snapshot& snapshot);

  // The prefixes that are a name alone, and those with an id.
  const NameTable& bare_names() const { return bare_names_; }
  const PlaceTable<Identity>& with_ids() const { return with_ids_; }
  const Cast& cast() const { return cast_; }

  // Who a prefix turns out to mean, with whatever name and id they have by the end of the script.
  Identity speaker_of(NodeRef prefix) const;
  // Nothing for a control line, or for narration where there is no default speaker.
  std::optional<Identity> speaker_of_line(NodeRef line) const;
  // Who speaks the lines that have no prefix.
  const std::optional<Identity>& default_speaker() const { return default_speaker_; }

  const std::vector<Finding>& findings() const { return findings_; }

 private:
  void bind(const CompilerSettings& settings);
  void check_ids(const CompilerSettings& settings);
  void check_defaults(const Snapshot& snapshot);

  NameTable bare_names_;
  PlaceTable<Identity> with_ids_;
  Places with_default_tag_;
  bool is_stale_ = true;

  Cast cast_;
  std::optional<Identity> default_speaker_;
  std::vector<Finding> findings_;
};

}  // namespace dlg
