#include "server/cli/commands.hpp"
#include "server/native/threads_and_pipes.hpp"

int main(int argc, char** argv) { return server::run_command_line(server::platform::start_process(argc, argv)); }
