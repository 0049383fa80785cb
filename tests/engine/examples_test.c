/* The manual's programs, run as a reader would run them. */
#include "tests/engine/game.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(examples);

/* printf ends a line in two characters on Windows. */
static const char *without_returns(char *text)
{
    for (char *at = text; (at = strchr(at, '\r'));)
        memmove(at, at + 1, strlen(at));
    return text;
}

static const char *output_of(const char *program, const char *argument)
{
    const struct tool_run *run = run_program(program, "", WORDS(argument));
    cr_assert_eq(run->status, 0, "%s%s", run->out, run->err);
    return without_returns(run->out);
}

Test(examples, first_achievement_saves_its_award)
{
    assert_text(output_of(FIRST_ACHIEVEMENT, NULL), "Achievement unlocked\n");

    struct game game = {0};
    game_open_with(&game, (playlog_options)PLAYLOG_OPTIONS("harbour-lights"));
    assert_text(game_earned(&game, game_sign_in(&game, "Pell")), "first-light;");
    assert_ok(playlog_close(game.client));
}

Test(examples, the_readme_shows_first_achievement_verbatim)
{
    char *readme = read_text(SOURCE_ROOT "/README.md");
    char *program = read_text(SOURCE_ROOT "/docs/examples/first_achievement.c");
    cr_expect(strstr(readme, program));
    free(readme);
    free(program);
}

Test(examples, best_lap_unlocks_once_and_keeps_the_best_times)
{
    static const char title[] = SOURCE_ROOT "/docs/examples/best_lap";
    static const char board[] = "Best lap\n1. Ivo 1:23.120 (Tern)\n2. Pell 1:24.020 (Heron)\n";
    const char *output = output_of(BEST_LAP, title);
    assert_contains(output, "Pell unlocked first-lap\n");
    assert_contains(output, "Ivo unlocked ten-kilometres\n");
    assert_contains(output, "Ivo set a personal best: 83120 ms\n");
    assert_contains(output, board);
    cr_expect(!strstr(output, "Failed") && !strstr(output, "Problem"), "%s", output);

    assert_text(output_of(BEST_LAP, title), board);
}
