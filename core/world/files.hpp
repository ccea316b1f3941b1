#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/script/script_model.hpp"

namespace dlg {

// The core's only way to files, which a front end supplies. Paths are as paths.hpp has them. Left as it is, it has
// none.
struct Files {
  template <typename Answer>
  using Question = std::function<Answer(const std::string& path)>;

  // Nothing if the file is missing or cannot be taken.
  Question<std::optional<std::string>> read = [](const std::string&) { return std::nullopt; };
  // Whether anything at all has that path.
  Question<bool> exists = [](const std::string&) { return false; };
  // The path of something in the same folder whose name has the same look_of(), this one first if it is there.
  Question<std::optional<std::string>> look_alike = [](const std::string&) { return std::nullopt; };
  // False where there is no telling what exists, as for an unsaved or a remote document.
  Question<bool> can_look = [](const std::string&) { return true; };
  // The one path for all that lead to the same file.
  Question<std::string> identity = [](const std::string& path) { return path; };
  // What the settings files nearest to a script say.
  Question<Config> config = [](const std::string&) { return Config{}; };

  // The last model that was made for a path, if that is still about. It may be out of date.
  Question<ModelPtr> recall = [](const std::string&) { return nullptr; };
  std::function<void(const std::string& path, const ModelPtr&)> remember = [](const std::string&, const ModelPtr&) {};
};

}  // namespace dlg
