#include "protocol/json_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "protocol/json_string.hpp"

namespace lsp {
namespace {

template <typename Number>
void write_digits(JsonWriter& writer, Number value) {
  std::array<char, 32> digits;
  writer.raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
}

}  // namespace

void JsonWriter::integer(std::int64_t value) { write_digits(*this, value); }

void JsonWriter::number(double value) {
  constexpr double exact_integers = 0x1p53;
  if (!std::isfinite(value)) {
    null();
  } else if (std::trunc(value) == value && std::abs(value) <= exact_integers) {
    // The shortest form of 100000 is 1e+05, which a client would not take for an integer.
    integer(static_cast<std::int64_t>(value));
  } else {
    write_digits(*this, value);
  }
}

void JsonWriter::string(std::string_view text) {
  raw("\"");
  append_escaped_json(text_, text);
  text_ += '"';
}

void JsonWriter::raw(std::string_view json) {
  const char last = text_.empty() ? '[' : text_.back();
  if (last != '[' && last != '{' && last != ':') {
    text_ += ',';
  }
  text_ += json;
}

void JsonWriter::key(std::string_view name) {
  string(name);
  text_ += ':';
}

}  // namespace lsp
