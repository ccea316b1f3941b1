// nlohmann_json parses every message, but two kinds of string are lifted out first and put back as the tree is built:
// one with half a surrogate pair, which it refuses, and a long one, which it would copy twice, a byte at a time.

#include <nlohmann/json.hpp>

#include "protocol/ascii.hpp"
#include "protocol/json.hpp"
#include "protocol/json_string.hpp"
#include "protocol/limits.hpp"

namespace lsp {
namespace {

constexpr std::size_t long_string_bytes = 1024;

struct LiftedString {
  // How many strings and keys come before it.
  std::size_t ordinal = 0;
  std::string value;
};

struct LiftedText {
  // The text with those strings emptied.
  std::string rest;
  std::vector<LiftedString> strings;
};

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = opening;
  while ((at = text.find('"', at + 1)) != npos) {
    const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0) {
      break;
    }
  }
  return at;
}

bool needs_lifting(std::string_view escaped) {
  return escaped.size() > long_string_bytes || escaped.find("\\ud") != npos || escaped.find("\\uD") != npos;
}

// Nothing if a lifted string is malformed.
std::optional<LiftedText> lift_strings(std::string_view text) {
  LiftedText lifted;
  std::size_t copied = 0;
  std::size_t opening = text.find('"');
  for (std::size_t ordinal = 0; opening != npos && ordinal < 2 * max_json_values; ++ordinal) {
    const std::size_t closing = closing_quote(text, opening);
    if (closing == npos) {
      return std::nullopt;
    }
    const std::string_view escaped = text.substr(opening + 1, closing - opening - 1);
    if (needs_lifting(escaped)) {
      std::optional<std::string> value = unescape_json(escaped);
      if (!value) {
        return std::nullopt;
      }
      lifted.strings.push_back({ordinal, std::move(*value)});
      lifted.rest += text.substr(copied, opening + 1 - copied);
      copied = closing;
    }
    opening = text.find('"', closing + 1);
  }
  lifted.rest += text.substr(copied);
  return lifted;
}

// Receives the parser's events. It reads on past a limit, so that the refusal can still carry the request's id.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::vector<LiftedString> lifted) : lifted_(std::move(lifted)) {}
  ParsedJson take() { return std::move(parsed_); }

  bool null() { return scalar({}); }
  bool boolean(bool truth) { return scalar({.kind = Json::Kind::boolean, .truth = truth}); }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*source*/) { return number(value); }
  bool string(std::string& text) { return scalar({.kind = Json::Kind::string, .text = restored(text)}); }
  bool key(std::string& text) {
    key_ = restored(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const std::exception& /*error*/) {
    return false;
  }

 private:
  bool number(double value) { return scalar({.kind = Json::Kind::number, .number = value}); }
  bool scalar(Json value) {
    add(std::move(value));
    return true;
  }

  bool open(Json::Kind kind) {
    if (open_.size() == max_json_depth) {
      refuse("limit-json-nesting: a message is nested more than ", max_json_depth, " levels deep");
      ++skipped_depth_;
    } else if (Json* container = add({.kind = kind})) {
      open_.push_back(container);
    } else {
      ++skipped_depth_;
    }
    return true;
  }

  bool close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else {
      open_.pop_back();
    }
    return true;
  }

  Json* add(Json value) {
    value.key = std::exchange(key_, {});
    if (++values_ > max_json_values) {
      refuse("limit-json-values: a message holds more than ", max_json_values, " values");
      return nullptr;
    }
    if (skipped_depth_ > 0) {
      return nullptr;
    }
    return open_.empty() ? &(parsed_.value = std::move(value)) : &open_.back()->items.emplace_back(std::move(value));
  }

  std::string restored(std::string& text) {
    const bool was_lifted = next_lifted_ < lifted_.size() && lifted_[next_lifted_].ordinal == strings_;
    ++strings_;
    return std::move(was_lifted ? lifted_[next_lifted_++].value : text);
  }

  void refuse(const char* opening, std::size_t limit, const char* unit) {
    if (!parsed_.fault) {
      parsed_.fault.emplace(ErrorCode::invalid_request,
                            opening + std::to_string(limit) + unit + ", so it was left out.");
    }
  }

  ParsedJson parsed_;
  std::vector<Json*> open_;
  std::string key_;
  std::size_t skipped_depth_ = 0;
  std::size_t values_ = 0;
  std::vector<LiftedString> lifted_;
  std::size_t next_lifted_ = 0;
  std::size_t strings_ = 0;
};

}  // namespace

ParsedJson parse_json(std::string_view text) {
  if (std::optional<LiftedText> lifted = lift_strings(text)) {
    TreeBuilder builder(std::move(lifted->strings));
    if (nlohmann::json::sax_parse(lifted->rest, &builder)) {
      return builder.take();
    }
  }
  return {.fault = Error(ErrorCode::parse_error, "A message is not valid JSON in UTF-8.")};
}

}  // namespace lsp
