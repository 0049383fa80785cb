#include "tests/replay/commands/regatta.h"

#include <stdlib.h>

void regatta_enter(void)
{
    sandbox_enter();
    write_quoted("title/GamerServices/Achievements.json",
                 "[{'key':'afloat','score':10,'name':'Afloat'},"
                 " {'key':'old-salt','score':40,'name':'Old Salt','stat':'miles','threshold':100},"
                 " {'key':'kraken','score':5,'display':false}]");
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'lap','title':'Best lap','format':'time','direction':'ascending',"
                 "  'keep':'best','minimum':1},"
                 " {'key':'catch','keep':'sum'},"
                 " {'key':'weekly','season':'weekly'}]");
    cr_assert_eq(setenv("PLAYLOG_STORE", "store", 1), 0);
}

static playlog_ticks read_clock(void *time)
{
    return *(const playlog_ticks *)time;
}

playlog_client *regatta_open(const playlog_ticks *time)
{
    playlog_options options = PLAYLOG_OPTIONS("regatta");
    options.title_directory = "title";
    options.clock = time ? read_clock : NULL;
    options.clock_user = (void *)time;
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    return client;
}

struct word word_at(const struct json *root, const char *path)
{
    struct span text = json_text(json_at(root, path));
    struct word word = {0};
    cr_assert_lt(text.size, sizeof word.text);
    memcpy(word.text, text.data, text.size);
    return word;
}

struct word last_position(void)
{
    return word_at(tool_json("state"), "position");
}

size_t count_occurrences(const char *text, const char *part)
{
    size_t count = 0;
    size_t size = strlen(part);
    for (const char *at = text; *at; at++)
        count += *at == *part && strncmp(at, part, size) == 0;
    return count;
}
