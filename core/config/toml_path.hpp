#pragma once

#include "core/config/toml_tokens.hpp"

namespace dlg {

// Follows a file's tokens, sound or not, and knows which key each belongs to.
class TomlPath {
 public:
  struct Part {
    std::string name;
    // With any quotes.
    Range range;
  };

  explicit TomlPath(std::string_view file) : file_(file) {}

  void take(const TomlToken& token);

  // From the root: those of the header, of the keys around, and of the key so far.
  const std::vector<Part>& parts() const { return parts_; }
  // Empty past the last part.
  std::string_view name(std::size_t index) const {
    return index < parts_.size() ? std::string_view(parts_[index].name) : "";
  }
  // How many of the parts the header gives.
  std::size_t header_size() const { return header_size_; }
  bool is_in_header() const { return is_in_header_; }
  bool is_in_brackets() const { return !open_.empty(); }

 private:
  void take_mark(const TomlToken& token);
  void keep(std::size_t count);

  std::string_view file_;
  std::vector<Part> parts_;
  std::size_t header_size_ = 0;
  bool is_in_header_ = false;
  // For each open bracket of a value, how many parts lead to it.
  std::vector<std::size_t> open_;
};

}  // namespace dlg
