#pragma once

#include <memory>
#include <optional>

#include "core/catalog/rules.hpp"
#include "core/config/compiler_settings.hpp"
#include "core/config/editor_settings.hpp"

namespace dlg {

// What the files around a script say about it. Cheap to copy, and equal while those files stay as they are.
struct Config {
  std::shared_ptr<const CompilerSettings> compiler = default_compiler_settings();
  std::shared_ptr<const EditorSettings> editor = default_editor_settings();

  // Nothing for a rule that is switched off.
  std::optional<Severity> severity(Rule rule) const;
  bool operator==(const Config&) const = default;
};

}  // namespace dlg
