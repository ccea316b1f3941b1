#pragma once

#include "core/project/project.hpp"

namespace server {

// A project without scripts yet, whose paths are the keys of URIs and whose files are on this machine's disk.
dlg::Project disk_project(dlg::Encoding encoding);

}  // namespace server
