#include "docs/generators/commands/program.h"
#include "service/admin/plan.h"

void program_describe(struct program *program)
{
    *program = (struct program){
        .name = "playlog-admin",
        .top = {.name = TOP_NAME, .arguments = "STORE COMMAND"},
    };
    struct program_option help = {.name = "help", .summary = "List the commands"};
    program->top.options = program_add_option(program, help);
    struct program_option version = {.name = "version", .summary = "Print the version"};
    program->top.options |= program_add_option(program, version);
    for (const struct admin_command *it = commands; it->name; it++) {
        struct program_command command = {
            .name = it->name,
            .arguments = it->usage,
            .summary = it->help,
        };
        program_add_command(program, command);
    }
}
