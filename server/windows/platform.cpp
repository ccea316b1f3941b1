#include "server/system/platform.hpp"

#include <fcntl.h>
#include <io.h>

#include <iostream>

#include "server/native/threads_and_pipes.hpp"
#include "server/windows/win32.hpp"

// Windows's shells leave `*.dialogue.md` to the program, and this has the C runtime expand it.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment, int expands, int* settings);

namespace server::platform {
namespace {

constexpr wchar_t control_z = 0x1A;

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

// For the numbers of a style's escape, such as `1;31`. Not every console of Windows obeys escapes itself.
WORD attributes_for(std::string_view style, WORD usual) {
  constexpr WORD colours = FOREGROUND_RED | FOREGROUND_GREEN | FOREGROUND_BLUE;
  const auto in = [&](WORD colour) { return static_cast<WORD>((usual & ~colours) | colour | FOREGROUND_INTENSITY); };
  if (style == "0" || style == "1") {
    return style == "0" ? usual : in(usual & colours);
  }
  if (style == "1;31" || style == "1;33") {
    return in(style == "1;31" ? FOREGROUND_RED : FOREGROUND_RED | FOREGROUND_GREEN);
  }
  return in(style == "1;34" ? FOREGROUND_BLUE | FOREGROUND_GREEN : 0);
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, const char* const* /*argv*/) {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  int count = 0;
  int settings = 0;
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  __wgetmainargs(&count, &wide, &environment, 1, &settings);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    arguments.push_back(narrowed(wide[i]));
  }
  return arguments;
}

bool is_windows() { return true; }

void prepare_memory() {}

void survive_failed_writes() {
  DWORD mode = PIPE_NOWAIT;
  SetNamedPipeHandleState(GetStdHandle(STD_ERROR_HANDLE), &mode, nullptr, nullptr);
}

std::size_t read_input(std::span<char> buffer) {
  DWORD count = 0;
  ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr);
  return count;
}

// A console gives other alphabets only as UTF-16.
std::optional<std::string> read_line() {
  if (!is_console(STD_INPUT_HANDLE)) {
    std::string line;
    return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  }
  std::wstring line;
  wchar_t unit = 0;
  for (DWORD count = 0; unit != L'\n'; line += unit) {
    if (ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), &unit, 1, &count, nullptr) == 0 || count == 0) {
      return std::nullopt;
    }
  }
  return line.starts_with(control_z) ? std::nullopt : std::optional(narrowed(line));
}

bool write_output(std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) ==
        0) {
      return false;
    }
  }
  return true;
}

// Windows cannot say how much a pipe would take.
bool output_takes_at_once(std::size_t /*bytes*/) { return false; }

bool error_output_takes_at_once() { return true; }

bool output_is_terminal() { return is_console(STD_OUTPUT_HANDLE); }

bool write_to_console(std::FILE* stream, std::string_view text) {
  HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  CONSOLE_SCREEN_BUFFER_INFO usual{};
  if (_isatty(_fileno(stream)) == 0 || GetConsoleScreenBufferInfo(console, &usual) == 0) {
    return false;
  }
  while (!text.empty()) {
    const std::wstring words = widened(text.substr(0, text.find("\x1B[")));
    DWORD count = 0;
    WriteConsoleW(console, words.data(), static_cast<DWORD>(words.size()), &count, nullptr);
    text.remove_prefix(std::min(text.find("\x1B["), text.size()));
    if (const std::size_t end = text.find('m'); !text.empty()) {
      SetConsoleTextAttribute(console, attributes_for(text.substr(2, end - 2), usual.wAttributes));
      text.remove_prefix(std::min(end, text.size() - 1) + 1);
    }
  }
  return true;
}

bool process_exists(int id) {
  const Handle process = owned(OpenProcess(SYNCHRONIZE, FALSE, id));
  return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

void yield_to_other_threads() { SwitchToThread(); }

void lower_thread_priority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

}  // namespace server::platform
