#include <exception>

#include "server/cli/commands.hpp"
#include "server/cli/terminal.hpp"

int main(int argc, char** argv) {
  try {
    return server::run_command_line(argc, argv);
  } catch (const std::exception& fault) {
    server::complain(fault.what());
    return server::exit_trouble;
  }
}
