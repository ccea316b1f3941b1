#pragma once

// Between JSON and plain values: numbers, enums (as integers), strings, structs with LSP_FIELDS, and the standard
// containers of these. A std::variant can only be written, and a Json field takes any value as it is.

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/json.hpp"
#include "protocol/json_writer.hpp"

namespace lsp {

namespace detail {

template <typename T, template <typename...> typename Template>
constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

std::vector<std::string> camel_case_names(std::string_view field_names);

template <typename Struct>
const std::string* wire_names() {
  static const std::vector<std::string> names = camel_case_names(Struct::field_names);
  return names.data();
}

}  // namespace detail

// Throws invalid_params, naming the field, unless the value `fits`.
void expect(bool fits, std::string_view field, std::string_view expected);

// Moves strings out of `json`, so that a script's text is not copied. `name` is for the error.
template <typename T>
void decode(Json& json, T& value, std::string_view name = "params") {
  using detail::is_a;
  if constexpr (std::is_same_v<T, Json>) {
    value = std::move(json);
  } else if constexpr (std::is_same_v<T, bool>) {
    expect(json.is(Json::Kind::boolean), name, "true or false");
    value = json.truth;
  } else if constexpr (std::is_enum_v<T>) {
    std::underlying_type_t<T> number = 0;
    decode(json, number, name);
    value = static_cast<T>(number);
  } else if constexpr (std::is_integral_v<T>) {
    static_assert(sizeof(T) <= 4, "LSP's integers have 32 bits");
    using Limits = std::numeric_limits<T>;
    expect(json.is_integer() && json.number >= Limits::min(), name,
           Limits::is_signed ? "an integer" : "an integer that is not negative");
    // Clients say "the end of the line" with the largest number that they have.
    value = static_cast<T>(std::min<double>(json.number, Limits::max()));
  } else if constexpr (std::is_same_v<T, double>) {
    expect(json.is(Json::Kind::number), name, "a number");
    value = json.number;
  } else if constexpr (std::is_same_v<T, std::string>) {
    expect(json.is(Json::Kind::string), name, "a string");
    value = std::move(json.text);
  } else if constexpr (is_a<T, std::optional>) {
    if (!json.is(Json::Kind::null)) {
      decode(json, value.emplace(typename T::value_type{}), name);
    }
  } else if constexpr (is_a<T, Nullable>) {
    decode(json, value.value, name);
  } else if constexpr (is_a<T, std::vector>) {
    expect(json.is(Json::Kind::array), name, "an array");
    for (Json& item : json.items) {
      decode(item, value.emplace_back(), name);
    }
  } else if constexpr (is_a<T, std::map>) {
    expect(json.is(Json::Kind::object), name, "an object");
    for (Json& member : json.items) {
      decode(member, value[member.key], name);
    }
  } else if constexpr (!std::is_same_v<T, Nothing>) {
    expect(json.is(Json::Kind::object), name, "an object");
    const std::string* next_name = detail::wire_names<T>();
    const auto decode_field = [&](auto& field) {
      const std::string& key = *next_name++;
      Json missing;
      Json* member = json.find(key);
      decode(member != nullptr ? *member : missing, field, key);
    };
    value.visit_fields([&](auto&... fields) { (decode_field(fields), ...); });
  }
}

void encode(JsonWriter& writer, const Json& value);

template <typename T>
void encode(JsonWriter& writer, const T& value) {
  using detail::is_a;
  if constexpr (std::is_same_v<T, Nothing>) {
    writer.null();
  } else if constexpr (std::is_same_v<T, bool>) {
    writer.boolean(value);
  } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
    writer.integer(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<T, double>) {
    writer.number(value);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    writer.string(value);
  } else if constexpr (is_a<T, std::optional>) {
    value ? encode(writer, *value) : writer.null();
  } else if constexpr (is_a<T, Nullable>) {
    encode(writer, value.value);
  } else if constexpr (is_a<T, std::variant>) {
    std::visit([&](const auto& alternative) { encode(writer, alternative); }, value);
  } else if constexpr (is_a<T, std::vector>) {
    writer.begin_array();
    for (const auto& item : value) {
      encode(writer, item);
    }
    writer.end_array();
  } else if constexpr (is_a<T, std::map>) {
    writer.begin_object();
    for (const auto& [key, member] : value) {
      writer.key(key);
      encode(writer, member);
    }
    writer.end_object();
  } else {
    const std::string* next_name = detail::wire_names<T>();
    const auto encode_field = [&]<typename Field>(const Field& field) {
      const std::string& key = *next_name++;
      if constexpr (is_a<Field, std::optional>) {
        if (!field) {
          return;
        }
      }
      writer.key(key);
      encode(writer, field);
    };
    writer.begin_object();
    value.visit_fields([&](const auto&... fields) { (encode_field(fields), ...); });
    writer.end_object();
  }
}

template <typename T>
T from_json(Json& json) {
  T value{};
  decode(json, value);
  return value;
}

template <typename T>
std::string to_json(const T& value) {
  JsonWriter writer;
  encode(writer, value);
  return writer.take();
}

}  // namespace lsp
