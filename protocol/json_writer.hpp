#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace lsp {

// Writes JSON straight to text, since a tree of a large answer would cost many times its size. It adds the commas.
class JsonWriter {
 public:
  void null() { raw("null"); }
  void boolean(bool truth) { raw(truth ? "true" : "false"); }
  void integer(std::int64_t value);
  // Null where JSON has no such number.
  void number(double value);
  void string(std::string_view text);
  // A value that is JSON already.
  void raw(std::string_view json);

  void begin_object() { raw("{"); }
  void key(std::string_view name);
  void end_object() { text_ += '}'; }
  void begin_array() { raw("["); }
  void end_array() { text_ += ']'; }

  std::string take() { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace lsp
