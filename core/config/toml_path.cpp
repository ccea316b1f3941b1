#include "core/config/toml_path.hpp"

#include <algorithm>

namespace dlg {

void TomlPath::take(const TomlToken& token) {
  const std::string_view written = slice(file_, token.range);
  if (token.kind == TomlToken::Kind::mark) {
    take_mark(token);
  } else if (token.kind == TomlToken::Kind::line_ending && open_.empty()) {
    header_size_ = is_in_header_ ? parts_.size() : header_size_;
    is_in_header_ = false;
    keep(header_size_);
  } else if (token.kind == TomlToken::Kind::string && !token.in_value) {
    parts_.push_back({read_toml_string(written).value, token.range});
  } else if (token.kind == TomlToken::Kind::word && !token.in_value) {
    for (std::size_t start = 0; start < written.size();) {
      const std::string_view part = written.substr(start, written.find('.', start) - start);
      if (!part.empty()) {
        parts_.push_back({std::string(part), range_in(file_, part)});
      }
      start += part.size() + 1;
    }
  }
}

void TomlPath::take_mark(const TomlToken& token) {
  const char mark = file_[token.range.begin];
  if (token.in_value && (mark == '[' || mark == '{')) {
    open_.push_back(parts_.size());
  } else if (open_.empty() && mark == '[') {
    is_in_header_ = true;
    header_size_ = 0;
    parts_.clear();
  } else if (!open_.empty() && mark != '=') {
    keep(open_.back());
    if (mark == ']' || mark == '}') {
      open_.pop_back();
    }
  }
}

void TomlPath::keep(std::size_t count) { parts_.resize(std::min(count, parts_.size())); }

}  // namespace dlg
