#pragma once

// The core's way to this machine's files. Its paths are the keys of URIs.

#include "core/world/world.hpp"
#include "server/files/settings_cache.hpp"

namespace server {

// It knows no settings.
dlg::Files disk_files();

// With no script open or indexed. The settings files that are not `known` are read when they are first needed.
dlg::World disk_world(dlg::Encoding encoding, SettingsMeanings known = {});

}  // namespace server
