#include "tests/core/support/random_story.hpp"

#include <vector>

namespace {

using Lines = std::vector<std::string>;

class StoryWriter {
 public:
  explicit StoryWriter(Random& random) : random_(random), scenes_(2 + random.below(4)) {}

  std::string write() {
    std::string text = "Mira @m #cast: Once upon a time.\n";
    for (std::uint32_t scene = 0; scene < scenes_; ++scene) {
      text += "\n# Scene " + std::to_string(scene) + "\n\n";
      for (const std::string& line : blocks(0, 1 + random_.below(3))) {
        text += line + "\n";
      }
    }
    return text;
  }

 private:
  std::string condition() { return random_.pick({"`Wet?`", "`Rich?`", "`High?`"}); }
  std::string perhaps_condition() { return random_.one_in(3) ? condition() + " " : ""; }

  std::string jump() {
    const std::uint32_t scene = random_.below(scenes_ + 1);
    return scene == scenes_ ? "=> [The end](#END)" : "=> [Go on](#scene-" + std::to_string(scene) + ")";
  }

  std::string speech() {
    std::string line = random_.pick({"", "Mira: ", "@m: ", "Zoë #calm: ", "\"Old Tobin\": "});
    line += random_.pick(
        {"The road is cold.", "We *ride* at dawn.", "行こう。", "You have `\"Gold\"` left.", "Hush. #soft"});
    line += random_.pick({"", "", "", " `Roll()`", " `Pay(\"1\")`", " `(\"rain\")`"});
    if (random_.one_in(4)) {
      line += " " + perhaps_condition();
      line += jump();
    }
    return line;
  }

  static void nest(Lines& into, const Lines& lines, const std::string& first, const std::string& rest) {
    for (const std::string& line : lines) {
      const std::string& margin = &line == &lines.front() ? first : rest;
      into.push_back(line.empty() ? margin.substr(0, margin.find(' ')) : margin + line);
    }
  }

  Lines list(int depth) {
    const bool is_random = random_.one_in(2);
    Lines lines;
    for (std::uint32_t left = 2 + random_.below(2); left > 0; --left) {
      Lines option{perhaps_condition()};
      option[0] += is_random ? random_.pick({"`%` ", "`%` ", "`25%` ", "`40%` ", "`12.5%` ", "`Luck%` "}) : "";
      option[0] += random_.one_in(4) ? jump() : speech();
      if (random_.one_in(3)) {
        option.emplace_back();
        nest(option, blocks(depth + 1, 1 + random_.below(2)), "", "");
      }
      nest(lines, option, "- ", "  ");
    }
    return lines;
  }

  Lines if_block(int depth) {
    Lines inside;
    const auto add_branch = [&](const std::string& marker) {
      inside.insert(inside.end(), {"", marker, ""});
      nest(inside, blocks(depth + 1, 1), "", "");
    };
    add_branch("`if` " + condition());
    if (random_.one_in(3)) {
      add_branch("`elseif` " + condition());
    }
    if (random_.one_in(2)) {
      add_branch("`else`");
    }
    Lines lines;
    nest(lines, {inside.begin() + 1, inside.end()}, "> ", "> ");
    return lines;
  }

  Lines blocks(int depth, std::uint32_t count) {
    Lines lines;
    for (bool follows_list = false; count > 0; --count) {
      const std::uint32_t kind = random_.below(depth < 2 ? 7 : 4);
      if (!lines.empty()) {
        lines.emplace_back();
      }
      // Two lists in a row would be one.
      follows_list = kind >= 5 && !follows_list;
      if (follows_list || kind == 4) {
        nest(lines, follows_list ? list(depth) : if_block(depth), "", "");
      } else {
        lines.push_back(perhaps_condition());
        lines.back() += kind == 0 ? jump() : speech();
      }
    }
    return lines;
  }

  Random& random_;
  std::uint32_t scenes_;
};

}  // namespace

std::string random_story(Random& random) { return StoryWriter(random).write(); }
