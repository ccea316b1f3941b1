#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/catalog/diagnostic.hpp"

namespace server {

struct CheckedFile {
  std::string path;
  std::string_view text;
  std::span<const dlg::Diagnostic> diagnostics;
};

// Prints diagnostics on standard output, a file at a time.
class Report {
 public:
  virtual ~Report() = default;
  virtual void add(const CheckedFile& file) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<Report> text_report();
std::unique_ptr<Report> json_report();
std::unique_ptr<Report> sarif_report();

}  // namespace server
