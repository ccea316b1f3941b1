#include "server/system/file_system.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace server::platform {
namespace {

namespace fs = std::filesystem;

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string system_path(const lsp::Uri& place) { return place.posix_path().value_or(""); }

void require(bool succeeded) {
  if (!succeeded) {
    throw FileError(std::generic_category().message(errno));
  }
}

FileKind kind_of(mode_t mode) {
  if (S_ISREG(mode) || S_ISDIR(mode)) {
    return S_ISREG(mode) ? FileKind::regular : FileKind::folder;
  }
  return S_ISLNK(mode) ? FileKind::link : FileKind::other;
}

FileKind kind_of(const fs::directory_entry& entry) {
  std::error_code gone;
  if (entry.is_symlink(gone)) {
    return FileKind::link;
  }
  if (entry.is_directory(gone)) {
    return FileKind::folder;
  }
  return entry.is_regular_file(gone) ? FileKind::regular : FileKind::other;
}

void fill_like(std::FILE* draft, const struct stat& original, std::string_view bytes) {
  const int descriptor = fileno(draft);
  // Only a privileged user may give a file away, but any may keep its group.
  require(fchown(descriptor, original.st_uid, original.st_gid) == 0 ||
          fchown(descriptor, static_cast<uid_t>(-1), original.st_gid) == 0 || errno == EPERM);
  require(std::fwrite(bytes.data(), 1, bytes.size(), draft) == bytes.size() && std::fflush(draft) == 0 &&
          fchmod(descriptor, original.st_mode) == 0 && fsync(descriptor) == 0);
}

}  // namespace

bool has_files_at(const lsp::Uri& place) { return place.posix_path().has_value(); }

FileStatus status_of(const lsp::Uri& place) {
  const std::string path = system_path(place);
  struct stat found{};
  if (lstat(path.c_str(), &found) != 0) {
    return {};
  }
  const bool is_link = S_ISLNK(found.st_mode);
  if (is_link && stat(path.c_str(), &found) != 0) {
    return {FileKind::link, is_link};
  }
  std::error_code gone;
  return {kind_of(found.st_mode), is_link, static_cast<double>(found.st_size),
          static_cast<double>(fs::last_write_time(path, gone).time_since_epoch().count())};
}

lsp::Uri real_place(const lsp::Uri& place) {
  std::error_code error;
  const fs::path real = fs::canonical(system_path(place), error);
  return error ? place : lsp::Uri::of_posix_path(real.string());
}

lsp::Uri place_of(const std::string& path) { return lsp::Uri::of_posix_path((fs::current_path() / path).string()); }

std::vector<FolderEntry> entries_of(const lsp::Uri& folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(system_path(folder), error), end; !error && entry != end; entry.increment(error)) {
    entries.push_back({entry->path().filename().string(), kind_of(*entry)});
  }
  if (error) {
    throw FileError(error.message());
  }
  return entries;
}

std::string bytes_of(const lsp::Uri& file, std::size_t most) {
  const Stream stream(std::fopen(system_path(file).c_str(), "rb"), std::fclose);
  require(stream != nullptr);
  std::string bytes = gather_bytes(most, [&](char* to, std::size_t size) { return std::fread(to, 1, size, &*stream); });
  require(std::ferror(stream.get()) == 0);
  return bytes;
}

void replace_file(const lsp::Uri& file, std::string_view bytes) {
  // A limit on file sizes must fail the write, and not end the process before it has tidied up.
  std::signal(SIGXFSZ, SIG_IGN);
  const fs::path path = system_path(file);
  struct stat original{};
  require(stat(path.c_str(), &original) == 0 && access(path.c_str(), W_OK) == 0);
  std::string name = (path.parent_path() / ".dialogue-lsp-XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  require(descriptor >= 0);
  try {
    const Stream draft(fdopen(descriptor, "wb"), std::fclose);
    require(draft != nullptr);
    fill_like(draft.get(), original, bytes);
    require(std::rename(name.c_str(), path.c_str()) == 0);
  } catch (const FileError&) {
    unlink(name.c_str());
    throw;
  }
}

void create_empty_file(const lsp::Uri& file) {
  const fs::path path = system_path(file);
  std::error_code error;
  if (fs::create_directories(path.parent_path(), error); error) {
    throw FileError(error.message());
  }
  require(Stream(std::fopen(path.c_str(), "wbx"), std::fclose) != nullptr);
}

lsp::Uri program_folder() { return *real_place(lsp::Uri::of_posix_path("/proc/self/exe")).parent(); }

}  // namespace server::platform
