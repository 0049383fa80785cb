/* The man pages and completions, against what the tools say of themselves. */
#include "io/files/characters.h"
#include "tests/package/shell.h"

#include <stdlib.h>

SANDBOXED_SUITE(descriptions);

/* `help` is a command whose indented lines each end in a summary, after two spaces or more. */
static void expect_page_has_each_summary(const char *page, const char *help, uint32_t at_least)
{
    char *source = strdup(shell("sed 's/\\\\-/-/g' '" DESCRIPTIONS "/%s'", page));
    const char *summaries = shell("%s | sed -n 's/^  .*  \\([^ ]\\)/\\1/p'", help);
    uint32_t count = 0;
    struct splitter lines = splitter_of(span_of(summaries), "\n");
    for (struct span line; split_next(&lines, &line) && line.size > 0; count++)
        cr_expect_neq(span_find(span_of(source), line), SIZE_MAX, "%s lacks \"%.*s\"", page,
                      SPAN_PRINT(line));
    cr_expect_geq(count, at_least);
    free(source);
}

/* What bash offers at the end of `line`, sorted, each with a space after it. */
static const char *offered(const char *line)
{
    return shell("source /usr/share/bash-completion/bash_completion\n"
                 "COMP_LINE='%s' COMP_POINT=${#COMP_LINE}\n"
                 "read -ra COMP_WORDS <<<\"$COMP_LINE\"\n"
                 "[[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')\n"
                 "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                 "source '" DESCRIPTIONS "'/$COMP_WORDS.bash\n"
                 "_$COMP_WORDS\n"
                 "printf '%%s\\n' \"${COMPREPLY[@]}\" | sort | tr '\\n' ' '",
                 line);
}

Test(descriptions, the_tools_page_has_its_commands_and_options)
{
    expect_page_has_each_summary("playlog.1", "'" TOOL_PATH "' help", 30);
    expect_page_has_each_summary("playlog.1", "'" TOOL_PATH "' help board", 10);
}

Test(descriptions, an_option_that_is_needed_has_no_brackets)
{
    cr_expect(strstr(shell("'" TOOL_PATH "' help revoke"), "[KEY] --reason TEXT [OPTION...]"));
    const char *entry = shell("grep -F 'fBrevoke\\fR [' '" DESCRIPTIONS "/playlog.1'");
    cr_expect(strstr(entry, "] \\fB\\-\\-reason") && strstr(entry, " [\\fB\\-\\-undo"), "%s",
              entry);
}

Test(descriptions, bash_completes_the_tools_commands_options_and_values)
{
    write_text("report.playlog", "");
    cr_expect_str_eq(offered("playlog a"), "achievements audit award ");
    cr_expect_str_eq(offered("playlog board best-lap --s"),
                     "--seasons-ago --size --start --store ");
    cr_expect_str_eq(offered("playlog stat Wren laps -1 --kind m"), "max min ");
    cr_expect_str_eq(offered("playlog log --type award,refus"), "award,refused ");
    cr_expect_str_eq(offered("playlog import --zone UTC "), "cna steam ");
    cr_expect_str_eq(offered("playlog replay rep"), "report.playlog ");
    cr_expect_str_eq(offered("playlog award rep"), " ");
}

#ifdef SERVER_PATH
Test(descriptions, the_servers_pages_have_their_flags_and_commands)
{
    expect_page_has_each_summary("playlogd.8", "'" SERVER_PATH "' --help", 40);
    expect_page_has_each_summary("playlog-admin.8", "'" ADMIN_PATH "' --help", 20);
}

Test(descriptions, bash_completes_the_servers_flags_and_commands)
{
    cr_expect_str_eq(offered("playlogd --port 0 --log-format "), "human json ");
    cr_expect_str_eq(offered("playlog-admin store res"),
                     "reserve-name reset-earned reset-online reset-player ");
    cr_expect_str_eq(offered("playlog-admin store ban ann "), "boards ");
}
#endif
