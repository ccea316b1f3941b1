#pragma once

// One comparison for every kind of name, by what a reader sees: scenes, files, speakers, keys and commands.

#include <string>
#include <string_view>

namespace dlg {

enum class Case { counts, ignored };

// Equal for names that differ only in how an accent is stored, in invisible characters, in spaces and hyphens, or in
// letters that two alphabets draw alike.
std::string look_of(std::string_view name, Case letter_case = Case::ignored);
// The same with case ignored, into a buffer that the caller reuses.
void read_look(std::string_view name, std::u32string& look);

bool is_invisible(char32_t code);

// A sentence, with a space before it. Empty unless the two differ and have one look.
std::string how_they_differ(std::string_view a, std::string_view b);
// "Did you mean …?", and how that differs where it is hard to see. `mark` goes before the name.
std::string did_you_mean(std::string_view written, std::string_view meant, std::string_view mark = "");

}  // namespace dlg
