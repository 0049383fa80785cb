#include "docs/generators/commands/program.h"
#include "service/daemon/flags.h"

void program_describe(struct program *program)
{
    *program = (struct program){.name = "playlogd", .top = {.name = TOP_NAME, .arguments = ""}};
    for (const struct daemon_flag_group *group = flag_groups; group->heading; group++) {
        for (const struct daemon_flag *flag = group->flags; flag->name; flag++) {
            struct program_option option = {
                .heading = group->heading,
                .name = flag->name + strlen("--"),
                .value = flag->value_name,
                .summary = flag->help,
            };
            program->top.options |= program_add_option(program, option);
        }
    }
}
