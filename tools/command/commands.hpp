// Each adds its subcommands to the visc command.
#pragma once

#include "support/command_line.hpp"

namespace visc::tools {

void add_demo_command(Command program);
void add_cull_command(Command program);
void add_inspect_command(Command program);
// `simplify` and `lods`.
void add_rewrite_commands(Command program);

} // namespace visc::tools
