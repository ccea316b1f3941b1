#pragma once

// What can be set in a story, and what becomes of a value that is.

#include <optional>
#include <string>
#include <vector>

#include "core/story/story.hpp"

namespace dlg {

// A variable, or a key that the story uses and nothing describes.
struct Settable {
  std::string name;
  // Null for an undescribed key.
  const Variable* variable = nullptr;
  bool is_condition = false;
  bool is_weight = false;

  // Empty where the value must be typed.
  std::vector<std::string> choices() const;
};

// The game's variables, and then the undescribed keys by name.
std::vector<Settable> settables_of(const Story& story);
// How the story's scripts use a key. Nothing if they do not.
std::optional<Settable> uses_of(const Story& story, std::string_view key);

// The settings of `before` with the names that their keys have in `after`, where one seems to have been renamed.
std::vector<WhatIf::Setting> renamed_settings(const Story& before, const Story& after);

struct Overwrite {
  StepRef step;
  std::string message;
};

// For each variable of the what-if that the story sets afresh before anything reads it.
std::vector<Overwrite> overwrites_in(const Story& story);

}  // namespace dlg
