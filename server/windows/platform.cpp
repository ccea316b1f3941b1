#include "server/system/platform.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdlib>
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

// The console is the shell's too, so it is left as it was found.
void prepare_console() {
  static const UINT code_page = GetConsoleOutputCP();
  static DWORD mode = 0;
  static const bool has_mode = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
  constexpr auto restore = [] {
    std::fflush(stdout);
    SetConsoleOutputCP(code_page);
    if (has_mode) {
      SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), mode);
    }
  };
  SetConsoleOutputCP(CP_UTF8);
  if (has_mode && SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0) {
    _putenv("TERM=dumb");
  }
  std::atexit(restore);
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, const char* const* /*argv*/) {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  if (is_console(STD_OUTPUT_HANDLE) || is_console(STD_ERROR_HANDLE)) {
    prepare_console();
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

bool process_exists(int id) {
  const Handle process = owned(OpenProcess(SYNCHRONIZE, FALSE, id));
  return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

void yield_to_other_threads() { SwitchToThread(); }

void lower_thread_priority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

}  // namespace server::platform
