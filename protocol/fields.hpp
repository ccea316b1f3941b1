#pragma once

// One list of fields makes a plain struct readable from JSON and writable to it (see codec.hpp):
//
//     struct TextEdit {
//       Range range;
//       std::string new_text;
//       LSP_FIELDS(range, new_text)
//     };
//
// On the wire `new_text` is `newText`, and `default_` is `default`. A std::optional field may be missing or null, and
// is left out when it is empty. Every other field is required.

#include <optional>
#include <string_view>

#define LSP_FIELDS(...)                                         \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  void visit_fields(auto visit) { visit(__VA_ARGS__); }         \
  void visit_fields(auto visit) const { visit(__VA_ARGS__); }

namespace lsp {

// A field that is written as null when it is empty.
template <typename T>
struct Nullable {
  std::optional<T> value;
};

// Parameters that are not read, or a result of null.
struct Nothing {};

}  // namespace lsp
