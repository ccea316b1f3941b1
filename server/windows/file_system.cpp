// MinGW's std::filesystem knows no links, no long paths and only whole seconds, so these are Windows's own calls.

#include "server/system/file_system.hpp"

#include <algorithm>
#include <system_error>

#include "server/windows/win32.hpp"

namespace server::platform {
namespace {

constexpr DWORD longest_path = 32'768;

// In the form that may be longer than 260 characters. Empty where Windows has no such place.
std::wstring system_path(const lsp::Uri& place) {
  std::string path = place.windows_path().value_or("");
  if (!path.empty()) {
    path = path.starts_with("//") ? "//?/UNC" + path.substr(1) : "//?/" + path;
  }
  std::ranges::replace(path, '/', '\\');
  return widened(path);
}

void require(bool succeeded) {
  if (!succeeded) {
    const DWORD error = GetLastError();
    // Windows's own sentences differ with its language, so those that every system has are worded alike.
    const std::error_condition common = std::system_category().default_error_condition(static_cast<int>(error));
    throw FileError(error == ERROR_SHARING_VIOLATION ? "Another program has it open" : common.message());
  }
}

// It never keeps an editor from saving the file meanwhile.
Handle open_existing(const lsp::Uri& place, DWORD access, DWORD flags = FILE_FLAG_BACKUP_SEMANTICS) {
  return owned(CreateFileW(system_path(place).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           nullptr, OPEN_EXISTING, flags, nullptr));
}

FileKind kind_of(DWORD attributes) {
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::regular;
}

bool may_be_link(DWORD attributes) { return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0; }

double joined(DWORD high, DWORD low) { return static_cast<double>(std::uint64_t{high} << 32 | low); }

template <typename Facts>
FileStatus status_in(const Facts& facts, bool is_link) {
  return {kind_of(facts.dwFileAttributes), is_link, joined(facts.nFileSizeHigh, facts.nFileSizeLow),
          joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)};
}

// For the calls that fill a buffer with a path, and give its length.
template <typename Call>
std::string path_from(const Call& call) {
  const auto path = std::make_unique_for_overwrite<wchar_t[]>(longest_path);
  const DWORD length = call(path.get());
  return narrowed({path.get(), length < longest_path ? length : 0});
}

void create_folders(const std::optional<lsp::Uri>& folder) {
  if (folder && GetFileAttributesW(system_path(*folder).c_str()) == INVALID_FILE_ATTRIBUTES) {
    create_folders(folder->parent());
    // If this fails, so does the making of the file, with the reason.
    CreateDirectoryW(system_path(*folder).c_str(), nullptr);
  }
}

}  // namespace

bool has_files_at(const lsp::Uri& place) { return place.is_file(); }

FileStatus status_of(const lsp::Uri& place) {
  WIN32_FILE_ATTRIBUTE_DATA own{};
  if (GetFileAttributesExW(system_path(place).c_str(), GetFileExInfoStandard, &own) == 0) {
    return {};
  }
  if (!may_be_link(own.dwFileAttributes)) {
    return status_in(own, false);
  }
  BY_HANDLE_FILE_INFORMATION target{};
  const Handle file = open_existing(place, 0);
  return file && GetFileInformationByHandle(file.get(), &target) != 0 ? status_in(target, true)
                                                                      : FileStatus{FileKind::link, true};
}

lsp::Uri real_place(const lsp::Uri& place) {
  const Handle file = open_existing(place, 0);
  const std::string path =
      path_from([&](wchar_t* to) { return file ? GetFinalPathNameByHandleW(file.get(), to, longest_path, 0) : 0; });
  return path.empty() ? place : lsp::Uri::of_windows_path(path);
}

lsp::Uri place_of(const std::string& path) {
  const std::wstring typed = widened(path.empty() ? "." : path);
  return lsp::Uri::of_windows_path(
      path_from([&](wchar_t* to) { return GetFullPathNameW(typed.c_str(), longest_path, to, nullptr); }));
}

std::vector<FolderEntry> entries_of(const lsp::Uri& folder) {
  std::wstring pattern = system_path(folder);
  pattern += pattern.empty() ? L"" : pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(pattern.c_str(), &found);
  require(search != INVALID_HANDLE_VALUE);
  const Handle closer(search, FindClose);
  std::vector<FolderEntry> entries;
  do {
    if (std::string name = narrowed(found.cFileName); name != "." && name != "..") {
      const DWORD attributes = found.dwFileAttributes;
      entries.push_back({std::move(name), may_be_link(attributes) ? FileKind::link : kind_of(attributes)});
    }
  } while (FindNextFileW(search, &found) != 0);
  require(GetLastError() == ERROR_NO_MORE_FILES);
  return entries;
}

std::string bytes_of(const lsp::Uri& file, std::size_t most) {
  const Handle handle = open_existing(file, GENERIC_READ, FILE_FLAG_SEQUENTIAL_SCAN);
  require(handle != nullptr);
  return gather_bytes(most, [&](char* to, std::size_t size) {
    DWORD count = 0;
    require(ReadFile(handle.get(), to, static_cast<DWORD>(size), &count, nullptr) != 0);
    return count;
  });
}

void replace_file(const lsp::Uri& file, std::string_view bytes) {
  require(open_existing(file, GENERIC_WRITE, 0) != nullptr);
  const std::string name = ".dialogue-lsp-" + std::to_string(GetCurrentProcessId());
  const std::wstring path = system_path(file);
  const std::wstring draft = system_path(file.parent()->child(name));
  const std::wstring backup = draft + L"-old";
  Handle handle = owned(CreateFileW(draft.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr));
  require(handle != nullptr);
  try {
    DWORD count = 0;
    require(WriteFile(handle.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
            count == bytes.size() && FlushFileBuffers(handle.get()) != 0);
    handle.reset();
    // With no backup, a failure half way would leave no file at all.
    require(ReplaceFileW(path.c_str(), draft.c_str(), backup.c_str(), REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr,
                         nullptr) != 0);
    DeleteFileW(backup.c_str());
  } catch (const FileError&) {
    handle.reset();
    MoveFileW(backup.c_str(), path.c_str());
    DeleteFileW(draft.c_str());
    throw;
  }
}

void create_empty_file(const lsp::Uri& file) {
  create_folders(file.parent());
  require(owned(CreateFileW(system_path(file).c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr)) != nullptr);
}

lsp::Uri program_folder() {
  const std::string path = path_from([](wchar_t* to) { return GetModuleFileNameW(nullptr, to, longest_path); });
  return *lsp::Uri::of_windows_path(path).parent();
}

}  // namespace server::platform
