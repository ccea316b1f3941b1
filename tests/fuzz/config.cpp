// Any bytes as dialogue.toml: every range is real, and the way a file was saved changes nothing.

#include <string>
#include <vector>

#include "core/config/compiler_settings.hpp"
#include "core/config/toml.hpp"
#include "core/text/unicode.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace dlg;
using fuzz::require;

void check_range(std::string_view file, Range range) {
  require(range.begin <= range.end && range.end <= file.size(), "a range leaves the file");
}

void check_tree(std::string_view file, const TomlNode& node) {
  check_range(file, node.range);
  check_range(file, node.key_range);
  if (node.kind == TomlNode::Kind::text) {
    const std::string_view literal = slice(file, node.range);
    require(literal.size() >= 2 && literal.front() == literal.back(), "a string's range is not its literal");
    require(node.range.contains(written_range(file, node, {0, length(node.text)})), "a string's text leaves it");
  }
  for (const TomlNode& child : node.children) {
    check_tree(file, child);
  }
}

// The speakers and the messages; for a file that cannot be read, only that.
std::vector<std::string> meaning(const std::string& file) {
  const auto [settings, diagnostics] = read_compiler_settings("dialogue.toml", file);
  require(settings || diagnostics.size() == 1, "a file that cannot be read has one reason");
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : diagnostics) {
    check_range(file, diagnostic.range);
    require(!first_invalid_byte(diagnostic.message()), "a message is not UTF-8");
    found.push_back(settings ? diagnostic.message() : "");
  }
  if (settings) {
    for (const ConfiguredSpeaker& speaker : settings->speakers) {
      require(!speaker.name.value.empty(), "a speaker has no name");
      found.push_back(speaker.name.value);
    }
  }
  return found;
}

std::string with_line_endings(std::string_view file, std::string_view ending) {
  std::string result;
  for (const char& byte : file) {
    result += byte == '\n' ? ending : std::string_view(&byte, 1);
  }
  return result;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string file(fuzz::as_text(data, size));
  const auto parsed = parse_toml(file);
  if (const auto* root = std::get_if<TomlNode>(&parsed)) {
    check_tree(file, *root);
  }
  const std::vector<std::string> clean = meaning(file);
  if (file.find('\r') == std::string::npos && !file.starts_with(byte_order_mark)) {
    require(meaning(std::string(byte_order_mark) + with_line_endings(file, "\r\n")) == clean, "CRLF reads differently");
    require(meaning(with_line_endings(file + '\n', "\r")) == clean, "CR reads differently");
  }
  return 0;
}
