#include "core/config/toml.hpp"

#include <doctest/doctest.h>

#include <string>

#include "tests/core/support/marked.hpp"

namespace dlg {
namespace {

TomlNode parsed(std::string_view file) {
  const auto result = parse_toml(file);
  REQUIRE(std::holds_alternative<TomlNode>(result));
  return std::get<TomlNode>(result);
}

Diagnostic refusal(std::string_view file) {
  const auto result = parse_toml(file);
  REQUIRE(std::holds_alternative<Diagnostic>(result));
  return std::get<Diagnostic>(result);
}

std::string written(std::string_view file, Range range) { return std::string(slice(file, range)); }

TEST_CASE("a TOML tree keeps the file's order and every byte range") {
  const std::string file = "\xEF\xBB\xBFz = 1.5\r\"ключ\" = ['🎲', true]\r\n[a.b]\t# é\nc = { d = 7 }";
  const TomlNode root = parsed(file);
  REQUIRE(root.children.size() == 3);
  CHECK(root.children[0].kind == TomlNode::Kind::number);
  CHECK(written(file, root.children[0].key_range) == "z");
  const TomlNode& list = root.children[1];
  CHECK(list.key == "ключ");
  CHECK(written(file, list.key_range) == "\"ключ\"");
  CHECK(written(file, list.range) == "['🎲', true]");
  CHECK(list.children.at(0).text == "🎲");
  CHECK(written(file, list.children.at(1).range) == "true");
  const TomlNode& table = root.children[2].children.at(0);
  CHECK(written(file, table.range) == "[a.b]");
  CHECK(table.find("c")->is_inline);
  CHECK(written(file, table.find("c")->range) == "{ d = 7 }");
  CHECK(written(file, table.find("c")->find("d")->range) == "7");
  CHECK(table.find("e") == nullptr);
}

TEST_CASE("TOML keys may be quoted in any alphabet, wherever a key can stand") {
  const TomlNode root = parsed("a = [{ b = 1, 5.'é' = 2, 5.'è' = 3 }]\n[c.'Ж']");
  CHECK(root.find("a")->children.at(0).find("5")->children.at(1).key == "è");
  CHECK(root.find("c")->children.at(0).key == "Ж");
}

TEST_CASE("every spelling of a TOML string gives its text") {
  const auto text = [](const std::string& literal) { return parsed("a = " + literal).children.at(0).text; };
  CHECK(text(R"("a\t\"\\\u00e9\U0001F3B2")") == "a\t\"\\é🎲");
  CHECK(text(R"('a\t"')") == "a\\t\"");
  CHECK(text("\"\"").empty());
  CHECK(text("''''''").empty());
  CHECK(text("'''\r\nЖ\r\nb\rc'''''") == "Ж\nb\nc''");
  CHECK(text("\"\"\"a\\  \n  é\"\"\"\"") == "aé\"");
}

TEST_CASE("a part of a TOML string is found in the file, through escapes") {
  const std::string file = R"(a = "\"Zo\u00eb\" + 1")";
  const TomlNode string = parsed(file).children.at(0);
  CHECK(written(file, written_range(file, string, {1, 5})) == R"(Zo\u00eb)");
  CHECK(written_range(file, string, {0, 0}) == Range{5, 5});
  CHECK(written_range(file, string, {10, 10}) == Range{21, 21});
  CHECK(written_range("a = ''", parsed("a = ''").children.at(0), {}) == Range{5, 5});
}

TEST_CASE("a TOML syntax error is explained on the words to change") {
  struct Case {
    std::string file;
    std::string words;
    std::string advice;
  };
  for (const Case& given : {
           Case{"name = Mira", "Mira", "quotes around it: \"Mira\""},
           Case{"name = Old Tobin", "Old Tobin", "quotes around it: \"Old Tobin\""},
           Case{"name = Élise", "Élise", "quotes around it: \"Élise\""},
           Case{"tags = [cook, 1]", "cook", "quotes around it"},
           Case{"a = -='é'", "-", "quotes around it"},
           Case{"age = 5.'é'", "5.'é'", "quotes around it"},
           Case{"default = True", "True", "small letters: true"},
           Case{"name = “Mira”", "“", "curly quote"},
           Case{"name\u00A0= 'Mira'", "\u00A0", "special space"},
           Case{"имя = 'Mira'", "имя", "needs quotes"},
           Case{"name = \"Мира", "\"Мира", "no closing quote"},
           Case{"name = \"\"\"Mira\nid = 1", "\"\"\"Mira", "no closing quote"},
           Case{R"(name = "a\q")", R"("a\q")", "backslash"},
           Case{"name =", "=", "Nothing follows"},
           Case{"Pay(n) = ''", "Pay(n)", "needs quotes: \"Pay(n)\""},
           Case{"Pay(who, n) = ''", "Pay(who, n)", "needs quotes"},
           Case{"has lamp = 1", "has lamp", "needs quotes"},
           Case{"a = { type 'x', start = 1 }", "type 'x'", "is no setting"},
           Case{"name: Mira", "name: Mira", "is no setting"},
           Case{"tags = ['a' 'b']", "'b'", "comma is missing"},
           Case{"tags = ['a',", ",", "still open"},
           Case{"id = 1\nid = 2", "id", "already set"},
           Case{"a = { id = 1, id = 2 }", "id", "already set"},
           Case{"[a]\n[a]", "a", "already set"},
           Case{"[a . b]\nc = 1\n[a . b]", "a . b", "already set"},
           Case{"[a]\n[[a]]", "a", "already set"},
           Case{"a = 1\n[a.b]", "a.b", "already set"},
           Case{"a = 1\n[a.b]\n[c]", "a.b", "already set"},
           Case{"[=", "=", "not valid TOML"},
           Case{"[[speakers]", "]", "header is not whole"},
           Case{"# a\x01", "\x01", "control character"},
       }) {
    for (const std::string ending : {"", "\n", "\r\n", "\r"}) {
      const std::string file = given.file + ending;
      CAPTURE(file);
      const Diagnostic mistake = refusal(file);
      CAPTURE(mistake.message());
      CHECK(mistake.rule == Rule::invalid_config);
      CHECK(written(file, mistake.range) == given.words);
      CHECK(mistake.message().find(given.advice) != std::string::npos);
    }
  }
  CHECK(refusal("id = 1\nid = 2").range == Range{7, 9});
}

TEST_CASE("deep TOML is refused, not followed") {
  for (const std::string& file : {"a = " + repeat("[", 50'000), "a = " + repeat("{a=", 20'000),
                                  repeat("a.", 50'000) + "a = 1", "[" + repeat("'a' . ", 20'000) + "a]"}) {
    CHECK(refusal(file).rule == Rule::invalid_config);
  }
  CHECK(parsed("a = '" + repeat(".", 100) + "' # " + repeat(".", 100)).children.size() == 1);
}

TEST_CASE("TOML that is too large or not UTF-8 says so") {
  CHECK(refusal(std::string(max_toml_bytes + 1, '\n')).rule == Rule::limit_size);
  CHECK(refusal("name = \"Zo\xEB\"").rule == Rule::not_utf8);
}

}  // namespace
}  // namespace dlg
