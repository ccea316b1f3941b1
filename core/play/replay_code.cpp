#include "core/play/replay_code.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "core/catalog/diagnostic.hpp"
#include "core/text/hash.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view family = "dd";
// Crockford's base 32, which has no letters that look like digits.
constexpr std::string_view digits = "0123456789abcdefghjkmnpqrstvwxyz";
// Each group is followed by a check digit, which is how we can say where the damage is.
constexpr std::size_t group_size = 7;
constexpr std::size_t checksum_bytes = 3;

// After version 1 it covers the version too, so that a slip there cannot give another run.
std::string checksum_of(std::string_view version, std::string_view bytes) {
  const std::uint32_t hash = hash_of(std::string(version == "1" ? "" : version).append(bytes));
  return {static_cast<char>(hash >> 8), static_cast<char>(hash >> 16), static_cast<char>(hash >> 24)};
}

// Odd weights, so that it changes with any one digit.
char check_digit(std::string_view group, std::size_t number) {
  for (std::size_t i = 0; i < group.size(); ++i) {
    number += (2 * i + 1) * digits.find(group[i]);
  }
  return digits[number % digits.size()];
}

// Values of one width in bits as values of another. Bits left over are dropped, or padded with zeros.
std::string regroup(std::string_view values, int from, int to, bool pads) {
  const unsigned mask = (1U << to) - 1;
  std::string regrouped;
  unsigned bits = 0;
  int count = 0;
  for (const char value : values) {
    bits = (bits << from | static_cast<unsigned char>(value)) & 0xFFFF;
    count += from;
    while (count >= to) {
      count -= to;
      regrouped += static_cast<char>(bits >> count & mask);
    }
  }
  if (pads && count > 0) {
    regrouped += static_cast<char>(bits << (to - count) & mask);
  }
  return regrouped;
}

void write(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) {
    bytes += static_cast<char>(number | 0x80);
  }
  bytes += static_cast<char>(number);
}

void write(std::string& bytes, std::string_view text) {
  write(bytes, text.size());
  bytes += text;
}

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  template <typename Number = std::uint64_t>
  Number number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1).front());
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80 && value <= std::numeric_limits<Number>::max()) {
        return static_cast<Number>(value);
      }
    }
    fail();
  }

  std::string text() { return std::string(take(number())); }

 private:
  [[noreturn]] static void fail() { throw DamagedCode("This replay code does not hold a run."); }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) {
      fail();
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

constexpr std::uint64_t follows_flag = 1;
constexpr std::uint64_t pin_flag = 2;

void write(std::string& bytes, std::initializer_list<std::uint64_t> numbers) {
  for (const std::uint64_t number : numbers) {
    write(bytes, number);
  }
}

void write_start(std::string& bytes, const Recording& recording) {
  const std::optional<ScenePin>& pin = recording.what_if.pin;
  const StoryMarks& story = recording.story.value();
  write(bytes, {(recording.scope == Scope::following ? follows_flag : 0) | (pin ? pin_flag : 0), story.name,
                story.texts.size()});
  for (const std::uint32_t text : story.texts) {
    write(bytes, text);
  }
  if (pin) {
    write(bytes, pin->script);
    write(bytes, pin->anchor);
    write(bytes, {pin->number, pin->scenes, pin->opening});
  }
  write(bytes, recording.luck.size());
  for (const auto& [draw, outcome] : recording.luck) {
    write(bytes, {draw, outcome});
  }
}

void read_start(ByteReader& bytes, Recording& recording) {
  const auto small = [&] { return bytes.number<std::uint32_t>(); };
  const std::uint64_t flags = bytes.number();
  recording.scope = (flags & follows_flag) != 0 ? Scope::following : Scope::story;
  StoryMarks& story = recording.story.emplace(StoryMarks{small()});
  for (std::uint64_t left = bytes.number(); left > 0; --left) {
    story.texts.push_back(small());
  }
  if ((flags & pin_flag) != 0) {
    recording.what_if.pin = ScenePin{bytes.text(), bytes.text(), small(), small(), small()};
  }
  for (std::uint64_t left = bytes.number(); left > 0; --left) {
    const std::uint64_t draw = bytes.number();
    recording.luck[draw] = bytes.number();
  }
}

// An input starts with 0 for Back, 1 for a setting, or its option's number plus 1.
std::string bytes_of(const Recording& recording) {
  std::string bytes;
  write(bytes, recording.seed);
  if (recording.is_dd1()) {
    write(bytes, recording.what_if.from);
  } else {
    write_start(bytes, recording);
  }
  write(bytes, recording.what_if.settings.size());
  for (const auto& [key, value] : recording.what_if.settings) {
    write(bytes, key);
    write(bytes, value);
  }
  for (const PlayInput& input : recording.inputs) {
    if (input.kind == PlayInput::Kind::choose) {
      const ChoiceMarks& marks = input.marks.value();
      write(bytes, {input.option + std::uint64_t{1}, marks.options, marks.label});
      if (!recording.is_dd1()) {
        write(bytes, {marks.others, marks.cue, marks.scene});
      }
    } else if (input.kind == PlayInput::Kind::set) {
      write(bytes, 1);
      write(bytes, input.key);
      write(bytes, input.value);
    } else {
      write(bytes, std::uint64_t{0});
    }
  }
  return bytes;
}

Recording recording_in(ByteReader bytes, bool is_dd1) {
  const auto small = [&] { return bytes.number<std::uint32_t>(); };
  Recording recording{.seed = bytes.number(), .scope = Scope::alone};
  if (is_dd1) {
    recording.what_if.from = bytes.text();
  } else {
    read_start(bytes, recording);
  }
  for (std::uint64_t left = bytes.number(); left > 0; --left) {
    std::string key = bytes.text();
    recording.what_if.settings.emplace_back(std::move(key), bytes.text());
  }
  while (!bytes.at_end()) {
    if (const std::uint32_t start = small(); start > 1) {
      recording.inputs.push_back(
          {PlayInput::Kind::choose, start - 1,
           is_dd1 ? ChoiceMarks{small(), small()} : ChoiceMarks{small(), small(), small(), small(), small()}});
    } else if (start == 1) {
      recording.inputs.push_back({.kind = PlayInput::Kind::set, .key = bytes.text(), .value = bytes.text()});
    } else {
      recording.inputs.push_back({PlayInput::Kind::back});
    }
  }
  return recording;
}

// The values of the digits in the groups, less their check digits.
std::string checked_values(std::string_view head, std::string_view groups) {
  std::string values;
  for (std::size_t number = 1; !groups.empty(); ++number) {
    const std::string_view written = groups.substr(0, groups.find('-'));
    groups.remove_prefix(std::min(written.size() + 1, groups.size()));
    const std::string_view group = written.substr(0, std::max<std::size_t>(written.size(), 1) - 1);
    const bool has_size = groups.empty() ? !group.empty() && group.size() <= group_size : group.size() == group_size;
    if (!has_size || group.find_first_not_of(digits) != std::string_view::npos ||
        written.back() != check_digit(group, number)) {
      throw DamagedCode("This replay code is damaged in group " + std::to_string(number) + " after " + in_quotes(head) +
                        " (" + in_quotes(written) + "), and fits only up to there. Copy it again, whole.");
    }
    std::ranges::transform(group, std::back_inserter(values),
                           [](char digit) { return static_cast<char>(digits.find(digit)); });
  }
  return values;
}

}  // namespace

std::string replay_code(const Recording& recording) {
  const std::string bytes = bytes_of(recording);
  const std::string_view version = recording.is_dd1() ? "1" : "2";
  std::string all = regroup(bytes + checksum_of(version, bytes), 8, 5, true);
  std::ranges::transform(all, all.begin(), [](char value) { return digits[value]; });
  std::string code = std::string(family).append(version);
  for (std::size_t at = 0; at < all.size(); at += group_size) {
    const std::string group = all.substr(at, group_size);
    code.append("-").append(group).push_back(check_digit(group, at / group_size + 1));
  }
  return code;
}

Recording read_replay_code(std::string_view code) {
  std::string text = fold_case(collapse_spaces(code));
  std::erase(text, ' ');
  const std::string_view head = std::string_view(text).substr(0, text.find('-'));
  const std::string_view written_version = head.substr(std::min(family.size(), head.size()));
  if (!head.starts_with(family) || written_version.empty() || !std::ranges::all_of(written_version, is_ascii_digit)) {
    throw DamagedCode("This is not a replay code, or its start is damaged: one begins with “dd2-” or “dd1-”.");
  }
  if (written_version != "1" && written_version != "2") {
    throw DamagedCode("This replay code has the format version " + excerpt(written_version) +
                      ", and this dialogue-lsp reads only versions 1 and 2. Update it.");
  }
  const std::string bytes =
      regroup(checked_values(head, text.substr(std::min(head.size() + 1, text.size()))), 5, 8, false);
  const std::string_view body =
      std::string_view(bytes).substr(0, bytes.size() - std::min(bytes.size(), checksum_bytes));
  if (bytes.substr(body.size()) != checksum_of(written_version, body)) {
    throw DamagedCode("This replay code is damaged at its end: it seems to be cut short. Copy it again, whole.");
  }
  return recording_in(ByteReader(body), written_version == "1");
}

}  // namespace dlg
