#include "replay/cli/invocation.h"

#include "io/files/characters.h"
#include "io/json/writer.h"

#include <getopt.h>

/* getopt_long returns this plus an option's id, which keeps ids apart from letters. */
enum {
    FIRST_OPTION_CODE = 256
};

static playlog_result fail_surplus(const char *word, playlog_error *error)
{
    return fail_usage(error, "%s is one argument too many", json_quote(span_of(word)).text);
}

static playlog_result add_argument(struct invocation *call, const char *word, playlog_error *error)
{
    if (call->argument_count == ARGUMENTS_MAX) return fail_surplus(word, error);
    call->arguments[call->argument_count++] = word;
    return PLAYLOG_OK;
}

static playlog_result count_arguments(const struct tool_command *command,
                                      const struct invocation *call, playlog_error *error)
{
    uint32_t allowed = 0;
    struct splitter names = splitter_of(span_of(command->arguments), " ");
    for (struct span name; split_next(&names, &name) && name.size > 0; allowed++) {
        if (allowed == call->argument_count && name.data[0] != '[')
            return fail_usage(error, "%.*s is missing", SPAN_PRINT(name));
    }
    if (call->argument_count <= allowed || strstr(command->arguments, "...")) return PLAYLOG_OK;
    return fail_surplus(call->arguments[allowed], error);
}

/* A lone dash and a negative number are arguments. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !is_one_of(word[1], ASCII_DIGITS);
}

/* The options as getopt_long takes them. Each list ends in zeros. */
struct getopt_lists {
    struct option names[OPTION_COUNT + 1];
    char letters[sizeof "+:" + 2 * OPTION_COUNT];
};

/* Two options may have one name, so only those of the command are listed. */
static struct getopt_lists list_options(option_set taken)
{
    struct getopt_lists lists = {.letters = "+:"};
    char *end = lists.letters + strlen(lists.letters);
    for (int id = 0, count = 0; id < OPTION_COUNT; id++) {
        if (!(taken & OPTION_BIT(id))) continue;
        const struct option_info *info = &option_infos[id];
        int has_value = info->value_name ? required_argument : no_argument;
        lists.names[count++] = (struct option){info->name, has_value, NULL, FIRST_OPTION_CODE + id};
        if (!option_letters[id]) continue;
        *end++ = option_letters[id];
        if (info->value_name) *end++ = ':';
    }
    return lists;
}

/* Returns the id of the option with this code or letter, or -1. */
static int option_of(int code)
{
    if (code >= FIRST_OPTION_CODE) return code - FIRST_OPTION_CODE;
    const char *letter = code ? memchr(option_letters, code, OPTION_COUNT) : NULL;
    return letter ? (int)(letter - option_letters) : -1;
}

/* Stores one option. `code` is what getopt_long returned for `word`. */
static playlog_result take_option(const struct tool_command *command, int code, const char *word,
                                  struct options *options, playlog_error *error)
{
    bool is_malformed = code == ':' || code == '?';
    int id = option_of(is_malformed ? optopt : code);
    if (id < 0)
        return fail_usage(error, "%s has no option %s", command->name,
                          json_quote(span_of(word)).text);

    const struct option_info *info = &option_infos[id];
    if (!is_malformed) return option_set_value(options, info, optarg, error);
    if (!info->value_name) return fail_usage(error, "--%s takes no value", info->name);
    return fail_usage(error, "--%s needs its %s", info->name, info->value_name);
}

playlog_result invocation_parse(const struct tool_command *command, struct words words,
                                struct invocation *call, playlog_error *error)
{
    *call = (struct invocation){0};
    struct getopt_lists lists = list_options(command->options | TAKES(HELP));

    /* getopt_long skips the first word, so it is given the command's own. */
    char **items = words.items - 1;
    int count = words.count + 1;
    bool takes_options = true;
    while (optind < count) {
        const char *word = items[optind];
        if (takes_options && strcmp(word, "--") == 0) {
            takes_options = false;
            optind++;
        } else if (takes_options && is_option(word)) {
            int code = getopt_long(count, items, lists.letters, lists.names, NULL);
            TRY(take_option(command, code, word, &call->options, error));
        } else {
            TRY(add_argument(call, word, error));
            optind++;
        }
    }
    return call->options.help ? PLAYLOG_OK : count_arguments(command, call, error);
}
