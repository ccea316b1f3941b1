#include "protocol/codec.hpp"

namespace lsp {

std::vector<std::string> detail::camel_case_names(std::string_view field_names) {
  std::vector<std::string> names(1);
  char previous = ' ';
  for (const char c : field_names) {
    if (c == ',') {
      names.emplace_back();
    } else if (c != ' ' && c != '_') {
      names.back() += previous == '_' && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    previous = c;
  }
  return names;
}

void expect(bool fits, std::string_view field, std::string_view expected) {
  if (!fits) {
    throw Error(ErrorCode::invalid_params, "Expected " + std::string(expected) + " in `" + std::string(field) + "`.");
  }
}

void encode(JsonWriter& writer, const Json& value) {
  switch (value.kind) {
    case Json::Kind::null:
      return writer.null();
    case Json::Kind::boolean:
      return writer.boolean(value.truth);
    case Json::Kind::number:
      return writer.number(value.number);
    case Json::Kind::string:
      return writer.string(value.text);
    case Json::Kind::array:
      return encode(writer, value.items);
    case Json::Kind::object:
      writer.begin_object();
      for (const Json& member : value.items) {
        writer.key(member.key);
        encode(writer, member);
      }
      return writer.end_object();
  }
}

}  // namespace lsp
