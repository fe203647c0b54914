#include "command/commands.hpp"

int main(int argc, char** argv) {
    using namespace visc::tools;
    const char* help = "Occlusion culling, levels of detail and mesh simplification for glTF and OBJ files.";
    return run_program("visc", help, argc, argv, [](Command program) {
        add_demo_command(program);
        add_cull_command(program);
        add_inspect_command(program);
#ifdef VISC_HAS_REWRITE
        add_rewrite_commands(program);
#endif
    });
}
