// The files that go to other people, and those that come back from them.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "server/cli/inputs.hpp"

namespace server {

// `read` throws std::invalid_argument with a clause. This throws with a message for the user.
template <typename Read>
auto read_sent_file(const std::string& path, std::string_view what, const Read& read) {
  const std::string text = Input::typed(path).text();
  try {
    return read(text);
  } catch (const std::invalid_argument& reason) {
    throw std::invalid_argument("cannot take " + path + " as " + std::string(what) + ": " + reason.what());
  }
}

inline void write_output(const Input& file, std::string_view bytes) {
  try {
    write_file(file.uri, bytes);
  } catch (const platform::FileError& reason) {
    throw std::runtime_error("cannot write " + file.path + ": " + reason.what());
  }
}

}  // namespace server
