#include "core/studio/gettext.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/studio/source_text.hpp"
#include "core/text/conflict_marks.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

std::string po_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : on_one_row(text)) {
    quoted.append(c == '"' || c == '\\' ? "\\" : "") += c;
  }
  return quoted + '"';
}

std::string po_note(std::string_view label, std::string_view text) {
  // gettext joins a line that ends in a backslash to the next, even in a comment.
  return text.empty() ? ""
                      : "#. " + std::string(label) + ": " + on_one_row(text) + (text.ends_with('\\') ? " \n" : "\n");
}

class CatalogReader {
 public:
  Catalog read(std::string_view po) && {
    for (Offset at = 0; at < po.size(); at = next_line(po, at)) {
      ++line_;
      read_line(trim(slice(po, {at, line_end(po, at)})));
    }
    close_entry();
    return std::move(catalog_);
  }

 private:
  struct Entry {
    std::optional<std::string> context;
    std::optional<std::string> source;
    std::optional<std::string> text;
    bool is_fuzzy = false;
  };

  [[noreturn]] void fail(std::string_view reason) const {
    throw std::invalid_argument("line " + std::to_string(line_) + " " + std::string(reason));
  }

  void read_line(std::string_view line) {
    if (line.starts_with('#')) {
      read_comment(line);
    } else if (line.starts_with('"') && open_ != nullptr) {
      read_strings(line);
    } else if (!line.empty()) {
      const std::size_t end = std::min(line.find_first_of(" \t\""), line.size());
      open(line.substr(0, end));
      read_strings(trim_start(line.substr(end)));
    }
  }

  void read_comment(std::string_view line) {
    if (entry_.text) {
      close_entry();
    }
    // The flags above an obsolete entry are its own.
    entry_.is_fuzzy =
        !line.starts_with("#~") && (entry_.is_fuzzy || (line.starts_with("#,") && line.find("fuzzy") != npos));
  }

  void open(std::string_view keyword) {
    if (entry_.text && (keyword == "msgctxt" || keyword == "msgid")) {
      close_entry();
    }
    if (keyword == "msgctxt" && !entry_.context && !entry_.source) {
      open_ = &entry_.context.emplace();
    } else if (keyword == "msgid" && !entry_.source) {
      open_ = &entry_.source.emplace();
    } else if (keyword.starts_with("msgstr") && entry_.source && !entry_.text) {
      open_ = &entry_.text.emplace();
    } else if ((keyword == "msgid_plural" || keyword.starts_with("msgstr[")) && entry_.source) {
      open_ = &unused_;
    } else {
      fail("has " + in_quotes(keyword) + " where a gettext .po file has msgctxt, msgid and msgstr, in that order.");
    }
  }

  void read_strings(std::string_view rest) {
    do {
      if (!rest.starts_with('"')) {
        fail("has words outside its quotes. A quote inside a translation is written \\\".");
      }
      for (rest.remove_prefix(1); !rest.starts_with('"');) {
        if (rest.empty() || rest == "\\") {
          fail("has a quote that is never closed.");
        }
        *open_ += take_character(rest);
      }
      rest = trim_start(rest.substr(1));
    } while (!rest.empty() && !rest.starts_with('#'));
  }

  char take_character(std::string_view& rest) const {
    constexpr std::string_view letters = "ntrabfv\"\\";
    constexpr std::string_view meanings = "\n\t\r\a\b\f\v\"\\";
    const std::string_view written = rest;
    rest.remove_prefix(written[0] == '\\' ? 2 : 1);
    if (written[0] != '\\' || letters.find(written[1]) != npos) {
      return written[0] != '\\' ? written[0] : meanings[letters.find(written[1])];
    }
    const bool is_hex = written[1] == 'x';
    const std::string_view digits = is_hex ? written.substr(2, 2) : written.substr(1, 3);
    unsigned char byte = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8);
    if (error != std::errc()) {
      fail("has a backslash that starts no escape. A backslash inside a translation is written \\\\.");
    }
    rest = written.substr(end - written.data());
    return static_cast<char>(byte);
  }

  void close_entry() {
    Entry entry = std::exchange(entry_, {});
    open_ = nullptr;
    if ((entry.context || entry.source) && !entry.text) {
      fail("ends an entry that has no msgstr, so the file may have been cut short.");
    }
    if (entry.text && first_invalid_byte(*entry.text)) {
      fail("ends a translation that is not UTF-8.");
    }
    if (entry.context) {
      catalog_[*entry.context].push_back({std::move(*entry.source), std::move(*entry.text), entry.is_fuzzy});
    }
  }

  Catalog catalog_;
  Entry entry_;
  // What the next quoted line continues.
  std::string* open_ = nullptr;
  std::string unused_;
  std::size_t line_ = 0;
};

}  // namespace

void Template::add(const std::string& file, const std::string& path, const ScriptModel& script) {
  const std::string& game = script.text.config.game_path();
  title_ = !title_.empty() ? title_ : script_stem(game.empty() ? path : game.substr(0, game.rfind('/')));
  if (const IdChange ids = ids_.give_ids(path, script); !ids.change.edits.empty()) {
    lacks_.push_back(count_of(ids.added + ids.renewed, "line") + " in " + file);
    return;
  }
  for_each_row(script, {}, [&](const SheetRow& row) {
    const std::string place = on_one_row(file) + ":" + std::to_string(row.line);
    const std::string key = "msgctxt " + po_string(row.id) + "\nmsgid " + po_string(row.source);
    if (row.id.empty()) {
      notes_.push_back(place + ": " + std::string(unfit_for_id));
    } else if (keys_.insert(key).second) {
      entries_ += "\n" + po_note("Speaker", row.speaker) + po_note("Kind", name_of(row.kind)) +
                  po_note("Scene", row.scene) + po_note("Previous", row.previous) + po_note("Context", row.context) +
                  "#: " + place + "\n" + key + "\nmsgstr \"\"\n";
    }
  });
}

std::string Template::lack_of_ids() const { return list_in_words(lacks_, std::identity(), " and ", 3); }

std::string Template::text() const {
  std::string project = po_string("Project-Id-Version: " + title_);
  return "# Keep all that stands between `backticks` as it is: the game fills it in, or acts on it.\n"
         "# *Emphasis* and **bold** may go wherever your language needs them.\n"
         "#, fuzzy\n"
         "msgid \"\"\n"
         "msgstr \"\"\n" +
         project.insert(project.size() - 1, "\\n") +
         "\n"
         "\"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n\"\n"
         "\"Last-Translator: FULL NAME <EMAIL@ADDRESS>\\n\"\n"
         "\"Language-Team: LANGUAGE <LL@li.org>\\n\"\n"
         "\"Language: \\n\"\n"
         "\"MIME-Version: 1.0\\n\"\n"
         "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
         "\"Content-Transfer-Encoding: 8bit\\n\"\n" +
         entries_;
}

Catalog read_catalog(std::string_view po) {
  if (!conflict_marks(po).empty()) {
    throw std::invalid_argument("it has a merge conflict, which must be resolved first.");
  }
  return CatalogReader().read(po);
}

}  // namespace dlg
