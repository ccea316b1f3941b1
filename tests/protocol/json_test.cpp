#include <doctest/doctest.h>

#include "protocol/codec.hpp"
#include "protocol/limits.hpp"

namespace {

std::string string_of(const std::string& escaped) {
  const lsp::ParsedJson parsed = lsp::parse_json('"' + escaped + '"');
  return parsed.fault ? "refused" : parsed.value.text;
}

std::string nested(std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); }

struct Inner {
  std::uint32_t line_number = 0;
  LSP_FIELDS(line_number)
};

struct Outer {
  std::vector<Inner> places;
  std::optional<std::string> default_;
  lsp::Nullable<std::int32_t> version;
  std::map<std::string, bool> flags;
  LSP_FIELDS(places, default_, version, flags)
};

std::string through_struct(std::string_view text) {
  lsp::Json json = lsp::parse_json(text).value;
  return lsp::to_json(lsp::from_json<Outer>(json));
}

}  // namespace

TEST_CASE("JSON is written back as it was read") {
  const std::string text = R"({"a":[1,-2.5,100000,true,null,{},[]],"b\n":"é\"\\:","c":{"d":"["}})";
  CHECK(lsp::to_json(lsp::parse_json(text).value) == text);
}

TEST_CASE("half a surrogate pair is read as its three bytes") {
  CHECK(string_of(R"(a\ud83db)") ==
        "a\xED\xA0\xBD"
        "b");
  CHECK(string_of(R"(\uDE2D\uD83D)") == "\xED\xB8\xAD\xED\xA0\xBD");
  CHECK(string_of(R"(\ud83d\ud83d\ude2d\u00e9)") == "\xED\xA0\xBD😭é");
  CHECK(string_of(R"(\\ud83d)") == R"(\ud83d)");

  const lsp::Json json = lsp::parse_json(R"({"a\"":"\\","\ud83d":["x","\ude2d","y"]})").value;
  CHECK(json["a\""].text == "\\");
  CHECK(json["\xED\xA0\xBD"].items.at(1).text == "\xED\xB8\xAD");
  CHECK(json["\xED\xA0\xBD"].items.at(2).text == "y");
}

TEST_CASE("long and short strings are read alike") {
  for (const std::string& padding : {std::string(), std::string(5000, 'p')}) {
    CHECK(string_of(padding + R"(\"\\\/\b\f\n\r\t\u0000\u6e2f港)"
                              "\x7F") == padding + "\"\\/\b\f\n\r\t" + '\0' + "港港\x7F");
    for (const char* bad : {"\\x", "\\u12", "\\u+123", "\n", "\xFF", "\xC0\x80", "\xED\xA0\xBD", "\\"}) {
      CHECK(string_of(padding + bad) == "refused");
    }
  }
}

TEST_CASE("what is written is valid UTF-8 without control characters") {
  CHECK(lsp::to_json(std::string("a\xED\xA0\xBD-\xFF-\xE6\xB8")) == "\"a\uFFFD-\uFFFD-\uFFFD\uFFFD\"");
  CHECK(lsp::to_json(std::string("\x1B\x7F\xC2\x9B\t😭")) == R"("\u001b\u007f\u009b\t😭")");
}

TEST_CASE("nesting is limited, and the rest is still read") {
  CHECK(!lsp::parse_json(nested(lsp::max_json_depth)).fault);
  const lsp::ParsedJson parsed = lsp::parse_json(R"({"deep":)" + nested(100000) + R"(,"id":7})");
  REQUIRE(parsed.fault);
  CHECK(std::string_view(parsed.fault->what()).starts_with("limit-json-nesting"));
  CHECK(parsed.value["id"].number == 7);
}

TEST_CASE("one list of fields reads and writes a struct") {
  const std::string full = R"({"places":[{"lineNumber":3}],"default":"x","version":-1,"flags":{"a_b":true}})";
  CHECK(through_struct(full) == full);
  CHECK(through_struct(R"({"flags":{},"other":1,"default":null,"places":[{"lineNumber":1e300}]})") ==
        R"({"places":[{"lineNumber":4294967295}],"version":null,"flags":{}})");
}

TEST_CASE("a missing or mistyped field is named") {
  CHECK_THROWS_WITH(through_struct("[]"), "Expected an object in `params`.");
  CHECK_THROWS_WITH(through_struct("{}"), "Expected an array in `places`.");
  for (const std::string number : {"-1", "1.5", "\"1\"", "null"}) {
    CHECK_THROWS_WITH(through_struct(R"({"places":[{"lineNumber":)" + number + "}]}"),
                      "Expected an integer that is not negative in `lineNumber`.");
  }
}
