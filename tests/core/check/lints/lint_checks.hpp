#pragma once

#include "core/fix/fix.hpp"
#include "tests/core/support/marked.hpp"

dlg::Config editor_config(std::string toml);
// With `ending` for each line feed.
std::string with_ending(std::string_view text, std::string_view ending);

// Asserts that the script's lints all have that name, and lie at the marked ranges, with every kind of line ending.
void check_lint(std::string_view name, std::initializer_list<std::string_view> markups, const dlg::Config& config = {});
// Asserts that no lint speaks of these scripts.
void check_quiet(std::initializer_list<std::string_view> scripts, const dlg::Config& config = {});

std::vector<dlg::Diagnostic> lints_of(const dlg::Script& script);
std::vector<dlg::Fix> fixes_of(const dlg::Script& script, const dlg::Diagnostic& diagnostic);
std::string with_fix(std::string text, const dlg::Fix& fix);

enum class Sure { no, yes };
// Asserts what a fix for the first lint makes of a script, with every kind of line ending, and that the lint is gone.
void check_fix(std::string_view before, std::string_view after, Sure sure = Sure::no, std::size_t number = 0);
std::size_t count_fixes(std::string_view text);
