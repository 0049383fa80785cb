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
    uint64_t bits[ADMIN_OPTION_COUNT];
    for (size_t i = 0; i < ADMIN_OPTION_COUNT; i++) {
        const struct admin_option *it = &admin_options[i];
        struct program_option option = {.name = it->name, .value = it->value, .summary = it->help};
        bits[i] = program_add_option(program, option);
    }
    for (const struct admin_command *it = admin_commands; it->name; it++) {
        struct program_command command = {
            .name = it->name,
            .arguments = it->usage,
            .summary = it->help,
            .needed = it->needs_reason ? bits[ADMIN_REASON] : 0,
        };
        for (size_t i = 0; i < ADMIN_OPTION_COUNT; i++)
            command.options |= admin_options_of(it) >> i & 1 ? bits[i] : 0;
        program_add_command(program, command);
    }
}
