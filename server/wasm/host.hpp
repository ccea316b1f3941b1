#pragma once

// The calls to and from the JavaScript around the module, whose other half is wasm/engine.ts. Bytes go out as a pointer
// and a size. They come in through `reserve`, just before a call to us or the return of a call of ours.

#include <cstddef>
#include <string>

#define HOST_CALL(name) __attribute__((import_module("host"), import_name(#name))) name
#define EXPORTED(name) __attribute__((export_name(#name))) name

namespace server::host {

extern "C" {

bool HOST_CALL(is_windows)();
bool HOST_CALL(output_is_terminal)();
bool HOST_CALL(process_exists)(int id);
std::size_t HOST_CALL(memory_pages)();
bool HOST_CALL(grow_memory)(std::size_t pages);

// Each takes a URI, or a typed path, and hands in its answer. If it gives false, what it handed in is the reason.
bool HOST_CALL(has_files_at)(const char* uri, std::size_t size);
bool HOST_CALL(status_of)(const char* uri, std::size_t size);
bool HOST_CALL(real_place)(const char* uri, std::size_t size);
bool HOST_CALL(entries_of)(const char* uri, std::size_t size);
bool HOST_CALL(bytes_of)(const char* uri, std::size_t size, std::size_t most);
bool HOST_CALL(replace_file)(const char* uri, std::size_t size, const char* bytes, std::size_t count);
bool HOST_CALL(create_empty_file)(const char* uri, std::size_t size);
bool HOST_CALL(place_of)(const char* path, std::size_t size);
bool HOST_CALL(open_log)(const char* path, std::size_t size);

// Hands in a URI.
void HOST_CALL(program_folder)();
void HOST_CALL(write_log)(int level, const char* line, std::size_t size);
// A message to the client. It may replace an unsent one with the same topic, unless that is empty.
void HOST_CALL(send_message)(const char* json, std::size_t size, const char* topic, std::size_t topic_size);

// Has another instance `do_job`, in place of what that lane was doing. Its answers come back through `take_answer`.
void HOST_CALL(start_job)(int lane, const char* job, std::size_t size);
void HOST_CALL(stop_job)(int lane);
void HOST_CALL(answer_job)(const char* answer, std::size_t size);
}

// The bytes that were last handed in.
std::string take_bytes();

}  // namespace server::host
